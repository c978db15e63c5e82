import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { Fleet, gate, LAUNCHER, scratchDir, startFleet, until, untilGone } from "@warden/test-kit";
import {
  dockerEngine,
  startProxy,
  startRelay,
  startTlsFront,
  TEST_IMAGE,
  withLibraries,
} from "@warden/test-kit/backends";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../network/registries.ts";
import { checkpoint } from "../runtimes/suite.ts";
import { onDocker } from "./docker-support.ts";

const runtime = "docker";
const prints = (fleet, id, text) =>
  until(`run ${id} prints ${text}`, async () => (await fleet.logs(id)).includes(text));

test("a container has its limits and labels, a kill for memory is named, and leaks counts and clears", async () => {
  const { config, docker, made } = onDocker({ memory: "64M", cpus: 0.5, pids: 40 });
  const fleet = await startFleet({ config });
  const greedy = await fleet.post({
    runtime,
    command: ["node", "-e", "for (const all = []; ; ) all.push(Buffer.alloc(1e7, 1))"],
  });
  expect(await fleet.closed(greedy)).toMatchObject({
    reason: "out_of_memory",
    detail: expect.stringContaining("64"),
  });

  const id = await fleet.sh("trap '' TERM; echo ready; sleep 600", { runtime, timeout: "12s" });
  await prints(fleet, id, "ready");
  const { pid } = await fleet.show(id);
  await fleet.crash();
  const [{ HostConfig, Config }] = JSON.parse(await docker(["inspect", `warden-${id}-1`]));
  expect(HostConfig).toMatchObject({ Memory: 64 * 2 ** 20, NanoCpus: 5e8, PidsLimit: 40, CapDrop: ["ALL"] });
  await untilGone(pid);
  expect(await made(fleet)).toBe("");

  const ours = `--label=warden.installation=${Config.Labels["warden.installation"]}`;
  const create = (name, ...labels) =>
    docker(["create", `--name=${name}`, "--label=warden.attempt=1", ...labels, TEST_IMAGE, "true"]);
  await create(`finished-${greedy}`, ours, `--label=warden.run=${greedy}`);
  await create(`foreign-${greedy}`, "--label=warden.installation=other", `--label=warden.run=${greedy}`);
  await create("unrecorded", ours, "--label=warden.run=unknown");
  await fleet.start();
  expect(await fleet.closed(id)).toMatchObject({ reason: "timed_out" });
  await until("leaks names the stray", async () =>
    (await fleet.check("leaks", "warn")).detail.includes("1 stray container: unrecorded"),
  );
  expect(await made(fleet)).toBe(`foreign-${greedy}`);
});

test("a program that the image lacks is named, and rescue kill ends a container with no daemon", async () => {
  const { config, made } = onDocker();
  const fleet = await startFleet({ config });
  expect(await fleet.closed(await fleet.post({ runtime, command: ["absent"] }))).toMatchObject({
    reason: "spawn_failed",
    detail: expect.stringContaining("has no program absent"),
  });
  expect(await fleet.closed(await fleet.sh("absent", { runtime }))).toMatchObject({ exit_code: 127 });

  const id = await fleet.sh("trap '' TERM; echo ready; sleep 600", { runtime });
  await prints(fleet, id, "ready");
  await fleet.crash();
  await fleet.ok(["rescue", "kill", id, "--grace", "1s"]);
  expect(await made(fleet)).toBe("");
});

test("while the engine cannot be reached a run is unknown, and afterwards nothing of it is missing", async () => {
  const { config, host, made } = onDocker();
  const socket = path.join(scratchDir(), "engine.sock");
  const relay = await startRelay({ path: dockerEngine().socket }, { path: socket });
  const fleet = await startFleet({
    config: { ...config, max_concurrent: 1, docker: { host: `unix://${socket}` } },
  });
  const [during, after] = [await checkpoint(host), await checkpoint(host)];
  const id = await fleet.sh(
    `echo before; ${during.command}; echo during; ${after.command}; printf after; exit 4`,
    { runtime, allow_hosts: [during.address, after.address] },
  );
  const queued = await fleet.sh("true", { runtime });
  await prints(fleet, id, "before");

  relay.cut();
  during.open();
  await after.reached;
  await fleet.check("docker", "warn");
  expect(await fleet.show(id)).toMatchObject({ state: "running", activity: "unknown" });
  expect(await fleet.show(queued)).toMatchObject({ state: "queued", waiting_for: "runtime" });
  relay.mend();
  await prints(fleet, id, "during");

  relay.cut();
  after.open();
  await fleet.check("docker", "warn");
  relay.mend();
  expect(await fleet.closed(id)).toMatchObject({ reason: "exit_code", exit_code: 4, attempt: 1 });
  expect(await fleet.logs(id)).toBe("before\nduring\nafter");
  expect((await fleet.closed(queued)).state).toBe("succeeded");
  expect(await made(fleet)).toBe("");
});

test("an open container finds the user's proxy and registry on this machine's loopback, with their authority", async () => {
  const [fleet, server] = await Promise.all([
    startFleet({ config: onDocker().config }),
    serve(() => "reached"),
  ]);
  const [proxy, front] = [await startProxy([server.port]), await startTlsFront(server.port)];
  const env = { http_proxy: proxy.url, npm_config_registry: front.url, NODE_EXTRA_CA_CERTS: front.caFile };
  const script = `const { hostname, port, username, password } = new URL(process.env.http_proxy);
    const headers = { "proxy-authorization": "Basic " + btoa(username + ":" + password) };
    const print = (reply) => reply.pipe(process.stdout);
    http.get({ hostname, port, headers, path: "http://127.0.0.1:${server.port}/" }, print);
    https.get("${front.url}", print);`;
  const flags = ["--runtime", runtime, "--network", "open"];
  const { id } = await fleet.json(["run", ...flags, "--", "node", "-e", script], 0, { env });
  await fleet.closed(id);
  expect(await fleet.logs(id)).toBe("reachedreached");
  expect(proxy.asked).toEqual([`GET ${server.port}`]);
});

test("a pull shows its progress, and one that fails says why", async () => {
  const { config } = onDocker();
  const fleet = await startFleet({ config });
  const registry = await startRegistry();
  const image = `${registry.address}/small:1`;
  const following = fleet.spawn([
    "run",
    "--follow",
    "--runtime=docker",
    `--image=${image}`,
    "--",
    "/bin/sh",
    "-c",
    "echo pulled",
  ]);
  await until("it tells how far it is", () => /pulling \S+small:1: [1-9]\d?% of/.test(following.stderr));
  registry.finish();
  expect(await following.done).toMatchObject({ code: 0, stdout: expect.stringContaining("pulled") });

  expect(
    await fleet.closed(await fleet.sh("true", { runtime, image: `${registry.address}/absent:1` })),
  ).toMatchObject({
    reason: "spawn_failed",
    detail: expect.stringMatching(/^the image \S+absent:1 cannot be pulled: /),
  });
});

test("a daemon in a container gives its siblings the paths that the engine knows", async () => {
  const { docker } = onDocker();
  const fleet = new Fleet({
    config: { runtime, sandbox: { image: TEST_IMAGE }, docker: { host: "unix:///engine.sock" } },
  });
  const repo = fleet.repo();
  const project = path.resolve(LAUNCHER, "../../../..");
  const tmux = execFileSync("sh", ["-c", "command -v tmux"], { encoding: "utf8" }).trim();
  const shared = [project, "/usr/lib/locale", ...withLibraries([tmux, "/usr/bin/env"])];
  const volumes = [
    `${fleet.dir}:/state`,
    `${dockerEngine().socket}:/engine.sock`,
    ...shared.map((each) => `${each}:${each}:ro`),
  ];
  const options = [
    "--init",
    "--env=WARDEN_DATA_DIR=/state/data",
    ...volumes.map((each) => `--volume=${each}`),
  ];
  const container = await docker(["run", "--detach", ...options, TEST_IMAGE, "sleep", "600"]);
  onTestFinished(() => docker(["rm", "--force", container]));
  const warden = (...args) => docker(["exec", container, "node", LAUNCHER, ...args]);

  await warden("daemon", "start");
  const run = JSON.parse(
    await warden("run", "--json", "--wait", "--repo=/state/repo", "--", "sh", "-c", "echo sibling > b.txt"),
  );
  expect(fleet.git(repo, "show", `${run.git.branch}:b.txt`)).toBe("sibling");
});

/** Has the image small:1, and holds back half of its layer until `finish` is called. The engine trusts loopback. */
async function startRegistry() {
  const root = scratchDir();
  execFileSync("cp", ["-L", "--parents", "-t", root, ...withLibraries(["/bin/sh"])]);
  fs.writeFileSync(path.join(root, "ballast"), randomBytes(3e6));
  fs.chmodSync(root, 0o755);
  const tar = execFileSync("tar", ["-C", root, "-c", "."], { maxBuffer: 1e8 });
  const digestOf = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
  const architecture = process.arch === "x64" ? "amd64" : process.arch;
  const settings = JSON.stringify({
    architecture,
    os: "linux",
    config: {},
    rootfs: { type: "layers", diff_ids: [digestOf(tar)] },
  });
  const layer = gzipSync(tar);
  const entry = (type, bytes) => ({
    mediaType: `application/vnd.docker.${type}`,
    size: bytes.length,
    digest: digestOf(bytes),
  });
  const mediaType = "application/vnd.docker.distribution.manifest.v2+json";
  const parts = {
    config: entry("container.image.v1+json", settings),
    layers: [entry("image.rootfs.diff.tar.gzip", layer)],
  };
  const manifest = JSON.stringify({ schemaVersion: 2, mediaType, ...parts });

  const rest = gate();
  const server = http.createServer(async ({ url }, response) => {
    if (url === "/v2/") return response.end();
    if (url.startsWith("/v2/small/manifests/"))
      return response.setHeader("content-type", mediaType).end(manifest);
    if (url.endsWith(digestOf(settings))) return response.end(settings);
    if (!url.endsWith(digestOf(layer)))
      return response.writeHead(404).end('{"errors":[{"code":"MANIFEST_UNKNOWN"}]}');
    // The engine reports only while bytes come, so they keep coming, a few at a time.
    let sent = layer.length >> 1;
    response.setHeader("content-length", layer.length).write(layer.subarray(0, sent));
    const trickle = setInterval(() => {
      response.write(layer.subarray(sent, sent + 100));
      sent += 100;
    }, 50);
    await Promise.race([rest.opened, once(response, "close")]);
    clearInterval(trickle);
    response.end(layer.subarray(sent));
  });
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `127.0.0.1:${server.address().port}`, finish: rest.open };
}
