import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { scratchDir } from "../scratch.ts";
import { kubernetesNamespace, TEST_IMAGE } from "./containers.ts";
import { startRelay } from "./relay.ts";
import { folderOf } from "./running.ts";

export const DEPLOY = fileURLToPath(new URL("../../../../deploy", import.meta.url));

/**
 * A namespace that admits only restricted pods, and the `config` of a daemon that reaches it through `relay`, with
 * no more rights than the shipped Role gives.
 */
export async function clusterForDaemon({ kubernetes, sandbox, ...config } = {}) {
  const cluster = await kubernetesNamespace();
  const { namespace, kubectl } = cluster;
  await kubectl(["label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted"]);
  await kubectl(["apply", "--filename", path.join(DEPLOY, "kubernetes/rbac.yaml")]);
  const relay = await startRelay({ port: 6443 });
  const server = `https://127.0.0.1:${relay.port}`;
  const authority = path.join(folderOf("kubernetes"), "tls.crt");
  const login = {
    "current-context": "test",
    clusters: [{ name: "test", cluster: { server, "certificate-authority": authority } }],
    users: [{ name: "warden", user: { token: await kubectl(["create", "token", "warden"]) } }],
    contexts: [{ name: "test", context: { cluster: "test", user: "warden", namespace } }],
  };
  const kubeconfig = path.join(scratchDir(), "kubeconfig");
  fs.writeFileSync(kubeconfig, JSON.stringify(login));
  return {
    ...cluster,
    relay,
    config: {
      runtime: "kubernetes",
      sandbox: { image: TEST_IMAGE, ...sandbox },
      kubernetes: {
        kubeconfig,
        image_pull_policy: "Never",
        requests: { cpus: 0.01, memory: "32M" },
        ...kubernetes,
      },
      ...config,
    },
    /** The names of all that warden has made there. */
    made: () => kubectl(["get", "jobs,pods,secrets", "--selector=warden.installation", "--output=name"]),
  };
}
