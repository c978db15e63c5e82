import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import { NotifySettings } from "@warden/settings";
import { read, scratchDir, until, untilGone } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { checkChanges, Notifier, readLedger } from "../src/index.ts";

const notification = (text, event = "run_failed") => ({ event, text, data: {}, secrets: [] });

function notifierFor(settings, file = path.join(scratchDir(), "notify.json")) {
  const notifier = new Notifier(file, NotifySettings.parse(settings), { PATH: process.env.PATH });
  onTestFinished(() => notifier.stop());
  return notifier;
}

test("a command that hangs is killed with its children, is not repeated, and shows in the check", async () => {
  const pid = path.join(scratchDir(), "pid");
  const notifier = notifierFor({ command: ["sh", "-c", `sleep 300 & echo $! >${pid}; wait`], timeout: "2s" });
  notifier.tell([notification("one")]);
  await notifier.flush();
  await untilGone(Number(await until("it has a child", () => read(pid))));
  expect(notifier.check()).toMatchObject({
    status: "warn",
    detail: "command: no answer within 2s (1 notification given up)",
  });
});

test("what a broken target has not taken is kept within a bound, alarms first", async () => {
  const file = path.join(scratchDir(), "notify.json");
  const notifier = notifierFor({ command: ["/no/such/program"] }, file);
  notifier.tell([
    notification("first"),
    notification("alarm", "check_failed"),
    ...Array.from({ length: 600 }, (_, n) => notification(`run ${n}`)),
  ]);
  await notifier.flush();
  expect(notifier.check().detail).toMatch(/cannot start .*\(500 waiting, 102 notifications given up\)/);
  expect(
    readLedger(file)
      .command.slice(0, 3)
      .map(({ text }) => text),
  ).toEqual(["first", "alarm", "run 102"]);
});

test("a webhook is tried again after a 503 and not after a 400, also when nothing can be saved", async () => {
  const statuses = [503, 400, 200];
  const heard = [];
  const server = http.createServer(async (request, response) => {
    heard.push([JSON.parse(Buffer.concat(await request.toArray())).text, request.headers.authorization]);
    response.writeHead(statuses.shift()).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const webhook = `http://me:p%40ss@127.0.0.1:${server.address().port}/`;
  const notifier = notifierFor({ webhook }, path.join(scratchDir(), "missing", "notify.json"));
  notifier.tell([notification("one"), notification("two\n\x1b[2Jlines")]);
  await until(
    "only the ledger is at fault",
    () => heard.length === 3 && notifier.check().detail.includes("may repeat"),
  );
  expect(heard).toEqual(["one", "one", "two lines"].map((text) => [text, `Basic ${btoa("me:p@ss")}`]));
});

test("a webhook that never connects is tried again, and one that is only slow to answer is not", async () => {
  // It accepts a connection and says nothing, so TLS never gets as far as the request.
  const sockets = [];
  const server = net.createServer((socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const host = `127.0.0.1:${server.address().port}`;
  const webhooks = { mute: { url: `https://${host}/` }, slow: { url: `http://${host}/` } };
  const notifier = notifierFor({ webhooks, timeout: "2s" });
  notifier.tell([notification("one")]);
  await notifier.flush();
  expect(notifier.check().detail.split("; ")).toEqual([
    `webhooks.mute: cannot reach ${host}: no connection was made in time (1 waiting)`,
    "webhooks.slow: no answer within 2s (1 notification given up)",
  ]);
});

test.each([
  ["fail", [], false, ["check_failed"], ["disk"]],
  ["fail", ["disk"], false, [], ["disk"]],
  ["warn", [], false, [], []],
  ["warn", ["disk"], false, ["check_recovered"], []],
  ["warn", ["disk", "absent"], true, [], ["disk", "absent"]],
  ["ok", ["disk", "absent"], false, ["check_recovered"], []],
])("a check at %s after %j (unsure: %s) gives %j", (status, before, isUnsure, events, after) => {
  const changes = checkChanges([{ name: "disk", status, detail: "", next_step: null }], before, isUnsure);
  expect([changes.notifications.map(({ event }) => event), changes.failingChecks]).toEqual([events, after]);
});
