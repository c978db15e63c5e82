import fs from "node:fs";
import path from "node:path";
import { scratchDir, until } from "@warden/test-kit";
import { DEPLOY, dockerEngine, kubernetesNamespace, startRelay, TEST_IMAGE } from "@warden/test-kit/backends";
import { expect, onTestFinished, test } from "vitest";
import { AGENT_IMAGE, buildImages, DAEMON_IMAGE } from "./images.ts";
import { PATIENCE_MS, SLOW } from "./kubernetes-support.ts";

const A_REPO = `git init -q /data/repo && cd /data/repo && git -c user.name=T -c user.email=t@example.invalid commit -qm Start --allow-empty`;
const A_RUN = [
  "warden",
  "run",
  "--json",
  "--wait",
  "--repo",
  "/data/repo",
  "--",
  "sh",
  "-c",
  "id -u >who.txt",
];

let built = null;
const withImages = () => (built ??= buildImages(dockerEngine().docker));

/** Takes a run from dispatch to its branch, in the daemon's own container. */
async function expectRunOn(runtime, exec) {
  await exec("sh", "-c", A_REPO);
  const run = JSON.parse(await exec(...A_RUN));
  expect(run).toMatchObject({ state: "succeeded", runtime });
  expect(await exec("git", "-C", "/data/repo", "show", `${run.git.branch}:who.txt`)).toBe("1000");
}

test(
  "the Compose file brings up a daemon that runs sibling containers, and is restarted in place",
  SLOW,
  async () => {
    await withImages();
    const { docker, socket, ...engine } = dockerEngine();
    await docker(["tag", DAEMON_IMAGE, "warden"]);
    await docker(["tag", AGENT_IMAGE, "warden-agent"]);
    const variables = path.join(scratchDir(), "env");
    fs.writeFileSync(variables, `DOCKER_SOCKET=${socket}\nDOCKER_GID=${fs.statSync(socket).gid}\n`);
    const compose = (...args) =>
      engine.compose(["--file", `${DEPLOY}/compose.yaml`, "--env-file", variables, ...args]);
    expect(await compose("--profile=postgres", "config", "--services")).toContain("postgres");
    onTestFinished(() => compose("down", "--volumes"));
    await compose("up", "--detach", "--no-build");

    const exec = (...argv) => docker(["exec", "warden-warden-1", ...argv]);
    const daemon = () => exec("warden", "daemon", "status", "--json").then(JSON.parse, () => null);
    const { pid } = await until("the daemon answers", daemon, PATIENCE_MS);
    const held = await exec("warden", "run", "--json", "--", "sleep", "1000").then(JSON.parse);
    await expectRunOn("docker", exec);

    await exec("kill", "-KILL", String(pid));
    await until(
      "another answers",
      async () => ![pid, undefined].includes((await daemon())?.pid),
      PATIENCE_MS,
    );
    expect(JSON.parse(await exec("warden", "show", "--json", held.id))).toMatchObject({
      state: "running",
      attempt: 1,
    });
    await exec("warden", "cancel", held.id);
  },
);

test(
  "the manifests run the daemon in the cluster, and it stays ready while it is degraded",
  SLOW,
  async () => {
    await withImages();
    const { kubectl, namespace, importImage, hostAddress } = await kubernetesNamespace();
    const folder = scratchDir();
    await dockerEngine().docker(["save", "--output", `${folder}/image.tar`, DAEMON_IMAGE]);
    await importImage(`${folder}/image.tar`);

    // This cluster has no storage of its own to give, and no Service leads to its API.
    const volume = path.join(folder, "volume");
    fs.mkdirSync(volume);
    fs.chownSync(volume, 1000, 1000);
    const spec = {
      capacity: { storage: "20Gi" },
      accessModes: ["ReadWriteOnce"],
      hostPath: { path: volume },
    };
    const claimRef = { namespace, name: "data-warden-0" };
    const persistent = {
      apiVersion: "v1",
      kind: "PersistentVolume",
      metadata: { name: namespace },
      spec: { ...spec, claimRef },
    };
    await kubectl(["create", "--filename=-"], JSON.stringify(persistent));
    const relay = await startRelay({ port: 6443 }, { host: hostAddress, port: 0 });
    const api = [`KUBERNETES_SERVICE_HOST=${hostAddress}`, `KUBERNETES_SERVICE_PORT=${relay.port}`];
    await kubectl([
      "create",
      "secret",
      "generic",
      "warden-env",
      ...api.map((each) => `--from-literal=${each}`),
    ]);

    fs.cpSync(`${DEPLOY}/kubernetes`, `${folder}/shipped`, { recursive: true });
    fs.writeFileSync(
      `${folder}/shipped/config.yaml`,
      fs
        .readFileSync(`${DEPLOY}/kubernetes/config.yaml`, "utf8")
        .replace("registry.example/warden-agent", TEST_IMAGE),
    );
    const images = [{ name: "registry.example/warden", newName: "localhost/warden", newTag: "test" }];
    fs.writeFileSync(
      `${folder}/kustomization.yaml`,
      JSON.stringify({ resources: ["shipped"], namespace, images }),
    );
    await kubectl(["apply", "--kustomize", folder]);
    onTestFinished(() => kubectl(["delete", "statefulset", "warden", "--cascade=foreground"]));
    const isReady = () => kubectl(["rollout", "status", "statefulset/warden", "--timeout=180s"]);
    await isReady();
    const exec = (...argv) => kubectl(["exec", "warden-0", "--", ...argv]);
    await expectRunOn("kubernetes", exec);

    await exec("warden", "daemon", "stop");
    fs.rmSync(`${volume}/warden/agents-db/closed`, { recursive: true });
    await kubectl(["delete", "pod", "warden-0"]);
    await until(
      "it is made again",
      () => kubectl(["get", "pod", "warden-0", "--ignore-not-found"]),
      PATIENCE_MS,
    );
    await kubectl(["wait", "pod/warden-0", "--for=condition=Ready", "--timeout=180s"]);
    const address = await kubectl(["get", "pod", "warden-0", "--output=jsonpath={.status.podIP}"]);
    expect((await fetch(`http://${address}:8765/readyz`)).status).toBe(503);
    await expect(exec("warden", "ls")).rejects.toMatchObject({ code: 5 });
  },
);
