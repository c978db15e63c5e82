import { randomBytes } from "node:crypto";
import path from "node:path";
import { onTestFinished } from "vitest";
import { until } from "../until.ts";
import { folderOf, runScript } from "./running.ts";

/** Busybox, node and git, with the user `agent` (1000). The engine and the cluster both have it. */
export const TEST_IMAGE = "localhost/agent:test";

/** The private Docker engine. A container reaches a test's server at `hostAddress`, if that listens there. */
export function dockerEngine() {
  const socket = path.join(folderOf("docker"), "docker.sock");
  return {
    socket,
    env: { DOCKER_HOST: `unix://${socket}` },
    hostAddress: "172.30.0.1",
    docker: (args, input) => runScript("docker", ["cli", ...args], input),
    compose: (args) => runScript("docker", ["compose", ...args]),
  };
}

/** A namespace of the private cluster, for this test. A pod reaches a test's server at `hostAddress`. */
export async function kubernetesNamespace() {
  const namespace = `test-${randomBytes(4).toString("hex")}`;
  const kubectl = (args, input) => runScript("kubernetes", ["cli", "--namespace", namespace, ...args], input);
  await kubectl(["create", "namespace", namespace]);
  onTestFinished(() => kubectl(["delete", "namespace", namespace, "--wait=false"]));
  await until("pods are admitted", () => kubectl(["get", "serviceaccount", "default", "--ignore-not-found"]));
  return {
    namespace,
    env: { KUBECONFIG: path.join(folderOf("kubernetes"), "kubeconfig") },
    hostAddress: "10.88.0.1",
    kubectl,
    /** Takes an archive as `docker save` writes it. */
    importImage: (archive) => runScript("kubernetes", ["import", archive]),
  };
}
