// No clock is read: each input is one that never ends, or is never sent, so any refusal came before its end.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { exactSize } from "@warden/base";
import { LIMITS } from "@warden/protocol";
import { Fleet, read, startFleet, until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

const CHUNK = " ".repeat(64 * 1024);
const refusal = (limit) => ({
  code: "too_large",
  error: expect.stringContaining(`larger than the limit of ${exactSize(limit)}`),
  next_step: expect.any(String),
});

/** Sends `start`, then `filler` for as long as there is no whole reply. */
async function exchange(fleet, start, filler) {
  const { hostname: host, port } = new URL(fleet.daemon.url);
  const socket = net.connect({ host, port, allowHalfOpen: true });
  onTestFinished(() => void socket.destroy());
  let [reply, sent] = ["", 0];
  socket.on("data", (chunk) => {
    reply += chunk;
  });
  socket.write(start);
  for (; filler && !reply; sent += filler.length) {
    if (!socket.write(filler)) await once(socket, "drain");
    await new Promise(setImmediate);
  }
  await until("the reply is whole", () => reply.endsWith("}"));
  socket.destroy();
  const [head, body] = reply.split("\r\n\r\n");
  return { status: Number(head.split(" ")[1]), body: JSON.parse(body), sent };
}

test("a request that is too large is refused before it has been sent", async () => {
  const fleet = await startFleet();
  const token = read(fleet.inData("token")).trim();
  const post = `POST /api/v1/runs HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${token}\r\n`;
  const cases = [
    [`${post}content-length: ${LIMITS.bodyBytes + 1}\r\n\r\n`, null, 413, LIMITS.bodyBytes],
    [`${post}transfer-encoding: chunked\r\n\r\n`, `10000\r\n${CHUNK}\r\n`, 413, LIMITS.bodyBytes],
    [`${post}x-long: x`, "x".repeat(4096), 431, LIMITS.headerBytes],
    ["GET /", "x".repeat(4096), 431, LIMITS.headerBytes],
  ];
  for (const [start, filler, status, limit] of cases) {
    const reply = await exchange(fleet, start, filler);
    expect(reply).toMatchObject({ status, body: refusal(limit) });
    // The rest is what the kernel's buffers took.
    expect(reply.sent).toBeLessThan(limit + 48 * 2 ** 20);
  }
  const stranger = `POST /api/v1/runs HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9\r\n\r\n`;
  expect((await exchange(fleet, stranger)).status).toBe(401);
  expect((await exchange(fleet, "hello\r\n\r\n")).body.error).toBe("the request is not valid HTTP");

  // These clients send it all, and must still be told.
  const big = "x".repeat(100_000);
  expect((await fleet.expect(2, ["show", big])).stderr).toContain(exactSize(LIMITS.headerBytes));
  const input = '{"command": ["true"]}\n'.repeat(200);
  const { stderr } = await fleet.expect(2, ["run", "--env", `BIG=${big}`, "--batch", "-"], { input });
  expect(stderr).toContain(exactSize(LIMITS.bodyBytes));
  expect((await fleet.get("/api/v1/runs")).total).toBe(0);

  const body = '{"command": ["true"]}'.padEnd(LIMITS.bodyBytes);
  const headers = { "x-long": "x".repeat(LIMITS.headerBytes - 1000) };
  expect((await fleet.api("/api/v1/runs", { body, headers })).status).toBe(201);
});

test("a command refuses input that never ends", async () => {
  const fleet = new Fleet();
  const prefix = ["sh", "-c", 'exec "$@" </dev/zero', "sh"];
  const cases = [
    [["run", "--prompt-file", "-"], LIMITS.promptBytes],
    [["send", "any", "-"], LIMITS.promptBytes],
    [["run", "--batch", "/dev/zero"], LIMITS.bodyBytes],
    [["mcp"], LIMITS.mcpMessageBytes],
    [["daemon", "start"], LIMITS.configBytes],
  ];
  fs.rmSync(fleet.inData("config.yaml"));
  fs.symlinkSync("/dev/zero", fleet.inData("config.yaml"));
  for (const [args, limit] of cases) {
    const { stderr } = await fleet.expect(2, args, { prefix });
    expect(stderr).toMatch(new RegExp(`^warden: .+ than the limit of ${exactSize(limit)}\nnext step: .+\n$`));
  }
  const input = "{}\n".repeat(LIMITS.batchRuns + 1);
  const { stderr } = await fleet.expect(2, ["run", "--batch", "-"], { input });
  expect(stderr).toContain(`holds ${LIMITS.batchRuns + 1} runs, and a batch at most ${LIMITS.batchRuns}`);
  expect(fs.readdirSync(fleet.data)).not.toContain("agents-db");
});
