import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { Fleet } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

test("a user's cluster is left alone until a run asks for it, and that run falls back on nothing", async () => {
  let contacts = 0;
  const server = net.createServer((socket) => {
    contacts += 1;
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const fleet = new Fleet();
  const login = {
    "current-context": "c",
    clusters: [{ name: "c", cluster: { server: `https://127.0.0.1:${server.address().port}` } }],
    contexts: [{ name: "c", context: { cluster: "c" } }],
  };
  fleet.env.KUBECONFIG = fleet.file("kubeconfig");
  fs.writeFileSync(fleet.env.KUBECONFIG, JSON.stringify(login));
  await fleet.start();
  await fleet.closed(await fleet.sh("true"));
  await fleet.spawn(["doctor"]).done;
  expect(contacts).toBe(0);

  const { stderr } = await fleet.expect(1, ["run", "--runtime", "kubernetes", "--image", "x", "--", "true"]);
  expect(stderr).toMatch(/the cluster at https:\S+ cannot be reached.*\nnext step: /);
  expect([contacts, (await fleet.json(["ls", "--all"])).runs.length]).toEqual([1, 1]);
});
