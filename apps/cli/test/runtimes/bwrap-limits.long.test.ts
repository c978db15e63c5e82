import fs from "node:fs";
import path from "node:path";
import {
  cgroupsOf,
  Fleet,
  lines,
  processesUnder,
  read,
  readProc,
  signal,
  startFleet,
  until,
  writeFiles,
  writeScript,
} from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { testPrograms } from "./boxed.ts";

const config = (limits) => ({ runtime: "bwrap", sandbox: { read_only: testPrograms(), ...limits } });
const fill = (megabytes) => `node -e 'Array.from({ length: ${megabytes / 10} }, () => Buffer.alloc(1e7, 1))'`;

/** Root can make a child of its own cgroup in each hierarchy of v1. */
const hasCgroups = process.getuid() === 0 && /^\d+:memory:/m.test(read("/proc/self/cgroup"));

/** A daemon that finds an ordinary folder of the test's where the cgroups were. */
function withoutCgroups(limits) {
  const fleet = new Fleet({ config: config(limits) });
  fs.mkdirSync(fleet.file("cgroup"));
  fleet.prefix = ["bwrap", "--dev-bind", "/", "/", "--bind", fleet.file("cgroup"), "/sys/fs/cgroup", "--"];
  return fleet;
}

describe.skipIf(!hasCgroups)("where the daemon can make cgroups", () => {
  test("work that passes sandbox.memory fails as out_of_memory, and its work is kept", async () => {
    const fleet = await startFleet({ config: config({ memory: "200M" }) });
    const repo = fleet.repo();
    const greedy = await fleet.closed(await fleet.sh(`echo kept >b.txt; ${fill(900)}`, { repo }));
    expect(greedy).toMatchObject({
      state: "failed",
      reason: "out_of_memory",
      detail: expect.stringContaining("memory limit of 200"),
      warnings: [],
      git: { commits: 1 },
    });
    const recovers = await fleet.closed(await fleet.sh(`${fill(900)} || ${fill(50)}`, { repo }));
    expect(recovers.state).toBe("succeeded");
    expect((await fleet.check("bwrap", "ok")).detail).toContain("limits each run to memory 200");
    expect(cgroupsOf(fleet.data)).toEqual([]);
  });

  test("the work has the other limits too and the runner has none, and a killed runner leaves no cgroup", async () => {
    const fleet = await startFleet({ config: config({ cpus: 0.5, pids: 64 }) });
    const script = "(for each in $(seq 100); do sleep 600 & done) 2>&1; echo ready; exec sleep 600";
    const id = await fleet.sh(script, { repo: fleet.repo() });
    await until("it is ready", async () => (await fleet.logs(id)).includes("ready"));
    expect(await fleet.logs(id)).toMatch(/fork/i);
    const cgroups = cgroupsOf(fleet.data);
    expect(cgroups.map((folder) => read(path.join(folder, "cpu.cfs_quota_us"))).join("")).toBe("50000\n");
    const runners = processesUnder(fleet.dir).filter((pid) =>
      readProc(pid, "cmdline").includes("runner.cjs"),
    );
    expect(runners.map((pid) => readProc(pid, "cgroup"))).toEqual([read("/proc/self/cgroup")]);
    await until("they are counted", async () =>
      (await fleet.check("leaks", "ok")).detail.includes(`${cgroups.length} cgroups`),
    );

    await fleet.crash();
    signal(runners[0], "SIGKILL");
    await fleet.start();
    await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
    expect(cgroupsOf(fleet.data)).toEqual([]);
  });
});

test("with no cgroup, a dispatch names the limits of the config that do not hold, and so does doctor", async () => {
  const fleet = withoutCgroups({ memory: "4G", pids: 64 });
  await fleet.start();
  const repo = fleet.repo();
  const { stderr } = await fleet.ok(["run", "--wait", "--repo", repo, "--", "true"]);
  expect(stderr).toContain("cannot hold it to sandbox.memory or sandbox.pids,");
  expect((await fleet.ok(["doctor"])).stdout).toMatch(/no cgroup can be had/);

  await fleet.stop();
  fleet.configure(config({}));
  await fleet.start();
  expect(await fleet.closed(await fleet.sh("true", { repo }))).toMatchObject({
    state: "succeeded",
    warnings: [],
  });
});

// A script stands in for systemd-run, and files for its scope, so this shows only warden's side of the exchange.
test("a user's systemd is asked for a scope, and a limit that it lacks is named", async () => {
  const fleet = withoutCgroups({ memory: "200M", cpus: 1.5 });
  const scope = fleet.file("cgroup", /^0::(.*)$/m.exec(read("/proc/self/cgroup"))?.[1] ?? "");
  writeFiles(scope, { "cgroup.controllers": "memory pids\n", "memory.events": "oom_kill 0\n" });
  writeScript(
    fleet.file("bin", "systemd-run"),
    `case "$*" in *OOMPolicy*) exit 1 ;; esac
    echo "$XDG_RUNTIME_DIR $*" >>${fleet.file("calls")}
    until [ "$1" = -- ]; do shift; done; shift; exec "$@"`,
  );
  await fleet.start({ XDG_RUNTIME_DIR: fleet.file("runtime") });
  const repo = fleet.repo();
  const id = await fleet.sh(`echo "it's $WORD"; exit 3`, { repo, env: { WORD: "here" } });
  expect(await fleet.closed(id)).toMatchObject({
    reason: "exit_code",
    exit_code: 3,
    warnings: [expect.stringContaining("cannot hold it to sandbox.cpus,")],
  });
  expect(await fleet.logs(id)).toBe("it's here\n");
  expect(lines(read(fleet.file("calls"))).at(-1)).toMatch(
    /runtime --user --scope .*MemoryMax=209715200 .*CPUQuota=150% .*TasksMax=2048/,
  );

  writeFiles(scope, { "memory.events": "oom_kill 1\n" });
  expect(await fleet.closed(await fleet.sh("exit 137", { repo }))).toMatchObject({ reason: "out_of_memory" });
});
