import fs from "node:fs";
import {
  awaitFile,
  filesIn,
  fingerprint,
  isAlive,
  lines,
  listen,
  read,
  spoil,
  startFleet,
  until,
  untilGone,
} from "@warden/test-kit";
import { expect, test } from "vitest";

const REPAIR = ["inspect", "repair", "agents"];

test("a damaged store is degraded on every surface, touches nothing, and records what ended meanwhile after repair", async () => {
  const fleet = await startFleet();
  const closed = await fleet.closed(await fleet.sh("true"));
  const ending = await fleet.running(await fleet.sh(`${awaitFile("go")}; echo late; exit 3`));
  const living = await fleet.running(await fleet.sh("sleep 300"));
  const viewer = (await fleet.ok(["token", "add", "viewer", "--read-only"])).stdout.trim();
  await fleet.ok(["queue", "pause"]);
  const queued = await fleet.sh("touch ran");
  await fleet.stop();
  spoil(fleet, closed.id);
  const before = fingerprint(fleet.inData("agents-db"));
  await fleet.start();

  for (const [route, body] of [
    ["runs"],
    [`runs/${living.id}`],
    ["feed"],
    ["runs", { command: ["true"] }],
    [`runs/${living.id}/cancel`, {}],
  ]) {
    const reply = await fleet.api(`/api/v1/${route}`, { body });
    expect([reply.status, await reply.json()]).toMatchObject([
      503,
      { code: "store_degraded", degraded: true },
    ]);
  }
  expect((await fleet.api("/readyz")).status).toBe(503);
  const asViewer = () =>
    fleet.api("/api/v1/store/health", { headers: { authorization: `Bearer ${viewer}` } });
  expect((await asViewer()).status).toBe(200);
  await fleet.ok(["token", "rm", "viewer"]);
  expect((await asViewer()).status).toBe(401);
  expect(await fleet.get("/api/v1/store/health")).toMatchObject({
    healthy: false,
    repair_available: true,
    failures: expect.arrayContaining([expect.objectContaining({ code: "bad_checksum", ids: [closed.id] })]),
  });
  const stream = await listen(fleet, "/api/v1/events");
  await until("the stream speaks", () => stream.messages.length > 0);
  expect(stream.messages[0]).toMatchObject({ event: "error", data: { degraded: true } });
  expect((await fleet.expect(5, ["ls"])).stdout).toBe("");
  await fleet.expect(5, ["wait", living.id]);
  const { stdout } = await fleet.expect(1, ["doctor"]);
  expect(stdout).toMatch(/agent store.*DEGRADED/);
  expect(stdout).toMatch(/seg-000001.ndjson[\s\S]*warden inspect repair agents.* --salvage/);

  fleet.touch("go");
  await untilGone(ending.pid);
  await fleet.expect(6, [...REPAIR, "--salvage"]);
  await fleet.expect(6, ["doctor", "--reconcile-membership"]);
  expect(stream.isOver).toBe(false);
  await fleet.stop();
  expect(await fleet.json([...REPAIR, "--dry-run"], 5)).toMatchObject({ worst_severity: "data-corruption" });
  expect(fingerprint(fleet.inData("agents-db"))).toEqual(before);
  expect(filesIn(fleet.data).filter((file) => file.includes(".verify-"))).toEqual([]);

  expect((await fleet.expect(5, REPAIR)).stdout).toContain("blocked=1");
  expect(await fleet.json(["repair", "agents", "--salvage"])).toMatchObject({
    recovered: [closed.id],
    lost: [],
  });
  const audit = lines(read(fleet.inData("audit.log"))).map((line) => JSON.parse(line));
  expect(audit.filter(({ action }) => action === "repair_agents").map(({ outcome }) => outcome)).toEqual([
    "refused_owned",
    "dry_run",
    "repair",
    "repair",
  ]);

  await fleet.start();
  expect(await fleet.show(closed.id)).toEqual(closed);
  expect(await fleet.closed(ending.id)).toMatchObject({ state: "failed", exit_code: 3 });
  expect(await fleet.logs(ending.id)).toBe("late\n");
  expect(await fleet.show(living.id)).toMatchObject({ state: "running", pid: living.pid, attempt: 1 });
  expect((await fleet.show(queued)).state).toBe("queued");
});

test("the scrub finds damage under a running daemon, which then leaves the store and the runs alone", async () => {
  const fleet = await startFleet({ config: { scrub_interval: "200ms" } });
  const { id } = await fleet.closed(await fleet.sh("true"));
  const living = await fleet.running(await fleet.sh(awaitFile("go"), { keep_alive: true }));
  const stream = await listen(fleet, "/api/v1/events");
  spoil(fleet, id);
  await until("the stream tells of it", () => stream.messages.some(({ event }) => event === "error"));
  const before = fingerprint(fleet.inData("agents-db"));
  expect(isAlive(living.pid)).toBe(true);

  fleet.touch("go");
  await untilGone(living.pid);
  expect((await fleet.check("leaks", "warn")).detail).toMatch(/^nothing is counted or cleaned/);
  await fleet.stop();
  expect(fingerprint(fleet.inData("agents-db"))).toEqual(before);
});

test("a missing store in a used directory is damage, with a way out", async () => {
  const fleet = await startFleet();
  const { id } = await fleet.closed(await fleet.sh("echo kept"));
  await fleet.stop();
  fs.rmSync(fleet.inData("agents-db"), { recursive: true });
  await fleet.start();
  await fleet.expect(5, ["ls"]);
  await fleet.stop();
  expect(fs.existsSync(fleet.inData("agents-db"))).toBe(false);

  expect((await fleet.json([...REPAIR, "--salvage"])).lost).toContain(id);
  await fleet.start();
  expect((await fleet.closed(await fleet.sh("true"))).state).toBe("succeeded");
  expect((await fleet.ok(["rescue", "logs", id])).stdout).toBe("kept\n");
});
