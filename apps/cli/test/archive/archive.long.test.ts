import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { Fleet, fingerprint, lines, preloading, read, startFleet, until, untilGone } from "@warden/test-kit";
import { expect, test } from "vitest";

const DAY_MS = 86_400_000;
const TO_NOON_MS = DAY_MS * 1.5 - (Date.now() % DAY_MS);
const dayAfter = ({ ended_at }, days) =>
  new Date(Date.parse(ended_at) + days * DAY_MS).toISOString().slice(0, 10);
const archive = async (fleet, as_of) => (await fleet.api("/api/v1/archive", { body: { as_of } })).json();
const inFolder = (fleet, name) => fs.readdirSync(fleet.inData(name)).sort();
const tar = (...args) => execFileSync("tar", args, { encoding: "latin1", maxBuffer: 2 ** 26 });

/** A daemon whose clock starts at noon, so that no test straddles midnight, and moves by the days in a file. */
function clock(fleet) {
  const days = fleet.file("days");
  if (!fs.existsSync(days)) fs.writeFileSync(days, "0");
  return `const Real = Date;
    const now = () => Real.now() + ${TO_NOON_MS} + ${DAY_MS} * fs.readFileSync(${JSON.stringify(days)}, "utf8");
    globalThis.Date = class extends Real {
      static now = now;
      constructor(...args) { super(...(args.length ? args : [now()])); }
    };`;
}

function passDays(fleet, days) {
  fs.writeFileSync(fleet.file("days.new"), `${days}`);
  fs.renameSync(fleet.file("days.new"), fleet.file("days"));
}

async function startAtNoon() {
  const fleet = new Fleet();
  await fleet.start(preloading(fleet, clock(fleet)));
  return fleet;
}

test("every tier gives the same output and events, holds no environment, and takes late runs", async () => {
  const fleet = await startAtNoon();
  const script = "head -c 1000000 /dev/urandom; echo; seq 100000; printf unfinished";
  const run = await fleet.closed(await fleet.sh(script, { name: "big", env: { KEY: "s3cret-value" } }));
  const silent = await fleet.closed(await fleet.sh("true"));
  const open = await fleet.running(await fleet.sh("sleep 300"));
  await fleet.api("/api/v1/queue/pause", { body: {} });
  const unstarted = await fleet.sh("true");
  await fleet.api(`/api/v1/runs/${unstarted}/cancel`, { body: {} });
  fs.writeFileSync(fleet.inData("runs", run.id, "attempt-1", "environment"), "KEY=s3cret-value");

  const queries = [
    "",
    "?tail=0",
    "?tail=2",
    "?tail=70000",
    "?tail=999999",
    "?offset=400000",
    "?offset=99999999",
    "?follow=true",
  ];
  const bytesOf = async (query) => {
    const reply = await fleet.api(`/api/v1/runs/${run.id}/logs${query}`);
    return [
      reply.headers.get("warden-log-offset"),
      Buffer.from(await reply.arrayBuffer()).toString("latin1"),
    ];
  };
  const readAll = async () => ({
    logs: await Promise.all(queries.map(bytesOf)),
    silence: await fleet.logs(silent.id),
    events: await Promise.all([run.id, unstarted].map((id) => fleet.events(id))),
    page: await fleet.get(`/api/v1/runs/${run.id}/events?after=2&limit=1`),
    record: await fleet.show(run.id),
  });
  const before = await readAll();
  expect(before.logs[2][1]).toBe("100000\nunfinished");
  const day = dayAfter(run, 0);

  expect((await fleet.ok(["archive", "--as-of", dayAfter(run, 1)])).stdout).toContain("nothing to archive");
  expect((await fleet.ok(["archive", "--as-of", dayAfter(run, 2)])).stdout).toContain(
    `${day}.tar: 3 runs added`,
  );
  expect((await archive(fleet, dayAfter(run, 10))).bundles).toEqual([]);
  expect(await readAll()).toEqual(before);
  expect(inFolder(fleet, "runs")).toEqual([open.id]);
  const plain = fleet.inData("archive", `${day}.tar`);
  expect(lines(tar("-tf", plain))).toEqual(
    expect.arrayContaining(
      ["attempt-1/launch.sh", "events.ndjson", "record.json"].map((name) => `${run.id}/${name}`),
    ),
  );
  expect(read(plain).includes("s3cret-value")).toBe(false);
  expect(fs.statSync(plain).mode & 0o077).toBe(0);

  expect((await archive(fleet, dayAfter(run, 11))).bundles).toMatchObject([{ day, runs: 0 }]);
  await fleet.api(`/api/v1/runs/${open.id}/cancel`, { body: {} });
  expect((await archive(fleet, dayAfter(run, 2))).bundles).toMatchObject([{ day, runs: 1 }]);
  expect(await readAll()).toEqual(before);
  expect([inFolder(fleet, "archive"), inFolder(fleet, "runs")]).toEqual([[`${day}.tar.gz`], []]);
  expect(tar("-xzOf", `${plain}.gz`, `${run.id}/output.log`) === before.logs[0][1]).toBe(true);
  expect((await fleet.expect(2, ["archive", "--as-of", "2026-02-30"])).stderr).toContain("must be a date");

  await fleet.stop();
  fs.rmSync(fleet.inData("agents-db"), { recursive: true });
  for (const reference of [run.id, "big", run.id.slice(0, 7)])
    expect((await fleet.ok(["rescue", "logs", reference, "--tail", "2"])).stdout).toBe("100000\nunfinished");
  await fleet.expect(2, ["rescue", "logs", "no-such-run"]);
});

test("the daemon archives when the day turns, makes up missed nights, and reports what it cannot do", async () => {
  const fleet = await startAtNoon();
  const first = await fleet.closed(await fleet.sh("echo first"));
  passDays(fleet, 1);
  const second = await fleet.closed(await fleet.sh("echo second"));
  passDays(fleet, 2);
  await until(
    "the night's work is done",
    async () => (await fleet.health()) && inFolder(fleet, "runs").length === 1,
  );
  expect(inFolder(fleet, "archive")).toEqual([`${dayAfter(first, 0)}.tar`]);

  await fleet.stop();
  const blocker = fleet.inData("archive", `${dayAfter(second, 0)}.tar`);
  fs.writeFileSync(blocker, "not a tar");
  passDays(fleet, 20);
  await fleet.start(preloading(fleet, clock(fleet)));
  expect((await fleet.check("archive", "warn")).detail).toContain(`${blocker} is damaged`);
  fs.writeFileSync(fleet.inData("archive", "2020-01-01.draft"), "");
  await until("leaks counts both", async () =>
    /overdue for the archive.*left by an interrupted archive/.test(
      (await fleet.check("leaks", "warn")).detail,
    ),
  );
  expect((await fleet.expect(1, ["archive"])).stderr).toContain("restore it from a backup");
  expect([read(blocker), await fleet.logs(second.id)]).toEqual(["not a tar", "second\n"]);

  fs.rmSync(blocker);
  await archive(fleet);
  expect(inFolder(fleet, "archive")).toEqual([first, second].map((run) => `${dayAfter(run, 0)}.tar.gz`));
  await Promise.all([fleet.check("archive", "ok"), fleet.check("leaks", "ok")]);

  fs.renameSync(fleet.inData("archive"), fleet.file("elsewhere"));
  expect((await fleet.expect(2, ["logs", first.id])).stderr).toContain(`the bundle of ${dayAfter(first, 0)}`);
});

// Each is a call at which the daemon dies, in the order of one pass that adds a late run and compresses.
const STEPS = [
  ["fs", "createWriteStream", ".draft"],
  ["fs.promises", "open", ".draft"],
  ["fs.promises", "rename", ".draft"],
  ["fs.promises", "rm", ".tar"],
  ["fs", "renameSync", ".archived"],
  ["fs.promises", "rm", ".archived"],
];

test("a daemon killed at any step of the archive loses nothing, and the next pass finishes the work", async () => {
  const fleet = await startAtNoon();
  const runs = [await fleet.closed(await fleet.sh("seq 50000"))];
  await archive(fleet, dayAfter(runs[0], 2));
  runs.push(
    await fleet.closed(await fleet.sh("echo late")),
    await fleet.closed(await fleet.sh("echo later")),
  );
  const readAll = () => Promise.all(runs.flatMap(({ id }) => [fleet.logs(id), fleet.events(id)]));
  const before = await readAll();
  await fleet.stop();
  const tiers = ["runs", "archive"];
  for (const tier of tiers) fs.cpSync(fleet.inData(tier), fleet.file(tier), { recursive: true });

  const trap = fleet.file("trap");
  const traps = STEPS.map(
    ([owner, name, suffix], step) => `{
      const real = ${owner}.${name};
      ${owner}.${name} = (...args) => {
        const isSet = args.some((arg) => arg?.endsWith?.("${suffix}")) && fs.existsSync(${JSON.stringify(trap + step)});
        if (isSet) process.kill(process.pid, "SIGKILL");
        return real(...args);
      };
    }`,
  );
  const env = preloading(fleet, clock(fleet) + traps.join(""));
  await fleet.start(env);
  for (const step of STEPS.keys()) {
    await fleet.check("archive", "ok");
    for (const tier of tiers) {
      fs.rmSync(fleet.inData(tier), { recursive: true });
      fs.cpSync(fleet.file(tier), fleet.inData(tier), { recursive: true });
    }
    fleet.touch(`trap${step}`);
    await expect(archive(fleet, dayAfter(runs[0], 12))).rejects.toThrow();
    await untilGone(fleet.daemon.pid);
    fs.rmSync(trap + step);
    await fleet.start(env);

    expect(await readAll(), `after step ${step}`).toEqual(before);
    expect((await archive(fleet, dayAfter(runs[0], 12))).problems).toEqual([]);
    expect([inFolder(fleet, "archive"), inFolder(fleet, "runs")]).toEqual([
      [`${dayAfter(runs[0], 0)}.tar.gz`],
      [],
    ]);
    expect(await readAll()).toEqual(before);
  }
  const members = lines(tar("-tzf", fleet.inData("archive", `${dayAfter(runs[0], 0)}.tar.gz`)));
  expect(new Set(members).size).toBe(members.length);
});

test("nothing is archived while the store is degraded", async () => {
  const fleet = await startFleet();
  await fleet.closed(await fleet.sh("echo kept"));
  await fleet.stop();
  fs.rmSync(fleet.inData("agents-db", "closed", "index"), { recursive: true });
  const before = fingerprint(fleet.inData("runs"));
  const env = preloading(fleet, clock(fleet));
  passDays(fleet, 20);
  await fleet.start(env);
  await fleet.expect(5, ["archive"]);
  expect(fingerprint(fleet.inData("runs"))).toEqual(before);
  expect(fs.existsSync(fleet.inData("archive"))).toBe(false);
});
