import http from "node:http";
import { LIMITS } from "@warden/protocol";
import { read, startFleet, until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

test("a batch of the largest size is taken, and comes back in pages of the largest size", async () => {
  const fleet = await startFleet();
  await fleet.ok(["queue", "pause"]);
  const runs = Array.from({ length: LIMITS.batchRuns + 1 }, (_, index) => ({
    command: ["echo", "x".repeat(500)],
    name: `job-${index}`,
  }));
  const refused = await fleet.api("/api/v1/runs/batch", { body: { runs } });
  expect((await refused.json()).error).toBe(`"runs" must be at most ${LIMITS.batchRuns} items long`);

  expect(await fleet.batch(runs.slice(1))).toHaveLength(LIMITS.batchRuns);
  const page = await fleet.get(`/api/v1/runs?limit=${LIMITS.pageSize + 1}`);
  expect([page.runs.length, page.total]).toEqual([LIMITS.pageSize, LIMITS.batchRuns]);
  expect(page.next_cursor).not.toBeNull();
});

test("a caller with all its streams open gets no more until one closes, and shuts no one else out", async () => {
  const fleet = await startFleet();
  const headers = { authorization: `Bearer ${read(fleet.inData("token")).trim()}` };
  const agent = new http.Agent();
  onTestFinished(() => agent.destroy());
  const open = () =>
    new Promise((resolve, reject) => {
      http.get(new URL("/api/v1/events", fleet.daemon.url), { agent, headers }, resolve).on("error", reject);
    });
  const streams = [];
  while (streams.length < LIMITS.streams) streams.push((await open()).on("error", () => {}));
  expect(new Set(streams.map(({ statusCode }) => statusCode))).toEqual(new Set([200]));

  const refused = await fleet.api("/api/v1/events");
  expect([refused.status, (await refused.json()).error]).toEqual([
    429,
    `token:default has the limit of ${LIMITS.streams} streams open`,
  ]);
  await fleet.closed(await fleet.sh("true"));
  expect((await fleet.ok(["run", "--follow", "--", "echo", "served"])).stdout).toBe("served\n");

  streams[0].destroy();
  await until("a stream is free", async () => (await open()).on("error", () => {}).statusCode === 200);
});
