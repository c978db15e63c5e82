import fs from "node:fs";
import {
  awaitFile,
  lines,
  read,
  scratchDir,
  spoil,
  startFleet,
  startModelServer,
  until,
} from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { GENESIS, seal } from "../src/chain.ts";
import { verifyLog } from "../src/index.ts";

const entriesIn = (file) => lines(read(file)).map((line) => JSON.parse(line));
const feedOf = async (fleet) => (await fleet.get("/api/v1/feed")).entries;

test("the log says who did what, and a follower misses nothing across a daemon crash", async () => {
  const fleet = await startFleet();
  const file = fleet.file("audit.jsonl");
  const token = (await fleet.ok(["token", "add", "nightly"])).stdout.trim();
  const follower = fleet.spawn(["audit-log", "export", file, "--follow"]);
  const headers = { authorization: `Bearer ${token}` };
  const body = { command: ["sh", "-c", awaitFile("never")], cwd: fleet.dir, env: { KEY: "hunter2" } };
  const { id, actor } = await (await fleet.api("/api/v1/runs", { body, headers })).json();
  await fleet.running(id);
  await until("it has begun", () => read(file));
  expect((await fleet.expect(2, ["audit-log", "export", file])).stderr).toContain(
    "another exporter is writing",
  );

  await fleet.crash();
  await fleet.start();
  await fleet.ok(["cancel", id]);
  await until("it has the outcome", () => read(file).includes('"outcome"'));
  expect(follower.child.exitCode).toBe(null);
  expect(actor).toContain("nightly");
  expect(entriesIn(file).filter(({ action }) => action !== "state")).toMatchObject([
    { action: "dispatch", run_id: id, actor, data: { command: body.command, trigger: "api" } },
    { action: "cancel", actor: expect.not.stringContaining("nightly") },
    { action: "outcome", data: { state: "cancelled", cost_usd: null } },
  ]);
  expect(entriesIn(file).map(({ seq }) => seq)).toEqual((await feedOf(fleet)).map(({ seq }) => seq));
  expect(read(file)).not.toContain("hunter2");
  expect(await fleet.json(["audit-log", "verify", file])).toMatchObject({
    intact: true,
    head: entriesIn(file).at(-1).hash,
  });
});

test("each entry appears once, wherever an exporter is killed", async () => {
  const fleet = await startFleet();
  await fleet.ok(["queue", "pause"]);
  await fleet.batch(Array(300).fill({ command: ["echo", "🙂"] }));
  const [whole, file] = [fleet.file("whole"), fleet.file("cut")];
  expect(await fleet.json(["audit-log", "export", whole])).toMatchObject({ appended: 300, entries: 300 });
  const bytes = fs.readFileSync(whole);

  const exporter = fleet.spawn(["audit-log", "export", file, "--follow"]);
  await until("it has begun", () => read(file));
  exporter.child.kill("SIGKILL");
  await exporter.done;
  await fleet.ok(["audit-log", "export", file]);
  expect(read(file)).toBe(read(whole));

  for (const length of [3, bytes.lastIndexOf("🙂") + 2, bytes.length - 1]) {
    fs.writeFileSync(file, bytes.subarray(0, length));
    expect((await verifyLog(file)).fault.kind).toBe("torn");
    await fleet.ok(["audit-log", "export", file]);
    expect(read(file)).toBe(read(whole));
  }
});

test("a file that is something else, was altered or comes from another store is left as it is", async () => {
  const fleet = await startFleet();
  await fleet.closed(await fleet.sh("true"));
  const file = fleet.file("audit.jsonl");
  const foreign = seal({ seq: 1, time: "2020-01-01T00:00:00.000Z", run_id: "other" }, GENESIS).line;
  for (const [content, code] of [
    ["my notes", 1],
    [foreign.replace("other", "altered"), 1],
    [foreign, 2],
  ]) {
    fs.writeFileSync(file, content);
    expect((await fleet.expect(code, ["audit-log", "export", file])).stderr).toContain(
      "export to a new file",
    );
    expect(read(file)).toBe(content);
  }
  expect((await fleet.expect(2, ["audit-log", "verify", fleet.file("absent")])).stderr).toContain(
    "cannot open",
  );
});

test("after a salvage the log says what was lost, and neither extension is stuck on it", async () => {
  const fleet = await startFleet();
  await fleet.closed(await fleet.sh("true"));
  await fleet.stop();
  await fleet.start();
  const lost = await fleet.closed(await fleet.sh("true"));
  await fleet.closed(await fleet.sh("true"));
  await fleet.stop();
  spoil(fleet, lost.id);
  const feed = fleet.inData("agents-db", "feed", "seg-000001.ndjson");
  fs.writeFileSync(feed, read(feed).replace("queued", "QUEUED"));
  for (const name of ["closed", "feed"])
    fs.rmSync(fleet.inData("agents-db", name, "index"), { recursive: true });
  expect((await fleet.json(["repair", "agents", "--salvage"])).lost).toContain(lost.id);
  await fleet.start();

  const file = fleet.file("audit.jsonl");
  await fleet.ok(["audit-log", "export", file]);
  const whole = read(file);
  expect((await verifyLog(file)).intact).toBe(true);
  expect(entriesIn(file)[0]).toMatchObject({ seq: 1, action: "lost" });
  expect(entriesIn(file).find(({ run_id }) => run_id === lost.id).data).toEqual({ record_lost: true });
  fs.writeFileSync(file, `${lines(whole)[0]}\n`);
  await fleet.ok(["audit-log", "export", file]);
  expect(read(file)).toBe(whole);

  // Commands are not judged, so this server is never asked.
  const model = await startModelServer();
  onTestFinished(() => model.close());
  await fleet.ok(["judge", "--url", model.url], { env: { ANTHROPIC_API_KEY: "dummy" } });
});

function chain() {
  const sealed = [];
  for (let seq = 1; seq <= 4; seq++)
    sealed.push(seal({ seq, actor: "someone" }, sealed.at(-1)?.hash ?? GENESIS));
  return sealed;
}

test.each([
  ["an edit", (log) => log.with(1, log[1].replace("someone", "nobody")), "altered", 2],
  [
    "an edit with a new hash",
    (log) => log.with(1, seal({ seq: 2, actor: "nobody" }, chain()[0].hash).line),
    "altered",
    2,
  ],
  ["a dropped line", (log) => log.toSpliced(2, 1), "missing", 3],
  ["a dropped first line", (log) => log.slice(1), "missing", 1],
  ["a repeated line", (log) => log.toSpliced(2, 0, log[1]), "altered", 3],
  ["a dropped end", (log) => log.slice(0, 2), "missing", 3],
])("verify names the line of %s", async (_what, tamper, kind, line) => {
  const file = `${scratchDir()}/log`;
  fs.writeFileSync(file, tamper(chain().map((each) => each.line)).join(""));
  expect(await verifyLog(file, chain()[3].hash)).toMatchObject({ intact: false, fault: { kind, line } });
});
