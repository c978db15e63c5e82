import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { scratchDir, until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/kubernetes/cluster/connect.ts";
import { PodWatch } from "../../src/kubernetes/cluster/pod-watch.ts";

const pod = (uid) => ({ metadata: { uid, labels: { "warden.run": uid, "warden.attempt": "1" } } });

// A real cluster cannot be made to expire a watch on cue.
test("a watch that has expired misses nothing, and a failed listing is no empty one", async () => {
  let listing = { metadata: { resourceVersion: "1" }, items: [pod("a")] };
  const watches = new Map();
  const server = http.createServer((request, response) => {
    const query = new URL(request.url, "http://cluster").searchParams;
    response.writeHead(listing ? 200 : 500, { "content-type": "application/json" });
    if (query.has("watch")) watches.set(query.get("resourceVersion"), response);
    else response.end(JSON.stringify(listing ?? { message: "etcd is away" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = new AbortController();
  onTestFinished(() => {
    stop.abort();
    server.close();
  });
  const cluster = { server: `http://127.0.0.1:${server.address().port}`, "insecure-skip-tls-verify": true };
  const kubeconfig = path.join(scratchDir(), "kubeconfig");
  const contexts = [{ name: "c", context: { cluster: "c" } }];
  fs.writeFileSync(kubeconfig, JSON.stringify({ clusters: [{ name: "c", cluster }], contexts }));
  const pods = new PodWatch(await connect({ kubeconfig, context: "c" }, {}), "", stop.signal);
  const uids = () => pods.all().then((all) => all.map(({ metadata }) => metadata.uid).join(), String);
  const send = async (version, type, object) =>
    (await until("it watches", () => watches.get(version))).write(`${JSON.stringify({ type, object })}\n`);

  await send("1", "ADDED", pod("b"));
  await until("it hears of b", async () => (await uids()) === "a,b");
  listing = null;
  await send("1", "ERROR", { code: 410, reason: "Expired" });
  await until("it is blind", async () => (await uids()).includes("etcd is away"));
  listing = { metadata: { resourceVersion: "9" }, items: [pod("b"), pod("c")] };
  await once(pods, "warden-c-1");
  expect(await uids()).toBe("b,c");
  await send("9", "DELETED", pod("b"));
  await until("b is gone", async () => (await uids()) === "c");
});
