import { createHash } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { createInterface } from "node:readline";
import { locateDataDir } from "@warden/base/data-dir";
import { startFleet } from "@warden/test-kit";
import { expect, test } from "vitest";

/** A reply that nothing reads yet. Unlike TCP, the socket holds little, so the daemon soon has to wait. */
async function stalled(fleet, path) {
  const socketPath = locateDataDir(fleet.data).daemonSocket;
  const [response] = await once(http.get({ socketPath, path: `/api/v1/${path}` }), "response");
  return response.setEncoding("utf8");
}

const digestOf = (text) => createHash("sha256").update(text).digest("hex");

test("readers that fall far behind get every byte of a log, and the end of every run", async () => {
  const fleet = await startFleet();
  const id = (await fleet.ok(["run", "--", "seq", "400000"])).stdout.trim();
  await fleet.ok(["wait", id]);
  const log = await stalled(fleet, `runs/${id}/logs`);

  await fleet.ok(["queue", "pause"]);
  await fleet.batch(Array(300).fill({ command: ["echo", "x".repeat(4000)] }));
  const stream = await stalled(fleet, "events");
  await fleet.ok(["cancel", "--all"]);

  const numbers = digestOf(Array.from({ length: 400_000 }, (_, n) => `${n + 1}\n`).join(""));
  expect(digestOf((await log.toArray()).join(""))).toBe(numbers);
  expect(digestOf((await fleet.ok(["logs", id])).stdout)).toBe(numbers);

  const cancelled = new Set();
  for await (const line of createInterface({ input: stream })) {
    const run = line.startsWith("data: ") && JSON.parse(line.slice("data: ".length));
    if (run?.state === "cancelled" && cancelled.add(run.id).size === 300) break;
  }
  stream.destroy();
  expect(cancelled.size).toBe(300);
});
