import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";

import path from "node:path";
import { killTree, markFor, systemTable } from "@warden/processes";
import { attemptFolder, readStatus, runFolder, sendToRunner, writeLaunchFiles } from "@warden/run-folder";
import { builtProgram, read, scratchDir, until } from "@warden/test-kit";

import { onTestFinished } from "vitest";

const table = systemTable();

/** A home, a working directory and a run's folder, which several attempts can share. */
export function createPlace() {
  const root = scratchDir();
  const [home, cwd, tmp] = ["home", "my work", "tmp"].map((name) => path.join(root, name));
  for (const dir of [home, cwd, tmp]) fs.mkdirSync(dir);
  return { root, home, cwd, tmp, run: runFolder(path.join(root, "runs"), "r1"), attempts: 0 };
}

/** Starts the built runner under the real launch script, as a pane would. */
export function startRunner(
  work,
  { place = createPlace(), env = {}, prepare = (_folder) => {}, ...rest } = {},
) {
  const { timeoutMs = 100_000, maxUsd = null, ...overrides } = rest;
  const folder = attemptFolder(place.run, ++place.attempts);
  const mark = markFor(folder.dir);
  const limits = { timeoutMs, maxUsd };
  const output = { maxBytes: 1 << 30, diskFullMs: 100_000 };
  const task = { cwd: place.cwd, mark, umask: 0o022, spentUsd: 0, limits, output, work, ...overrides };
  const workEnv = { PATH: "/usr/bin:/bin", HOME: place.home, TMPDIR: place.tmp, ...env };
  const runner = builtProgram("runner");
  fs.mkdirSync(folder.dir, { recursive: true });
  writeLaunchFiles(folder, { task, env: workEnv, runner, inherited: [] }, table);
  prepare(folder);

  const script = spawn("/bin/sh", [folder.script], { env: {}, detached: true, stdio: "ignore" });
  const exited = once(script, "exit");
  onTestFinished(() => killTree(table, { mark, roots: [] }, { graceMs: 0 }));

  const processes = async () => (await table.list()).filter((each) => each.mark === mark);
  const events = (type?) =>
    read(folder.report)
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((event) => !type || event.type === type);
  const when = (what, check) =>
    until(what, () => {
      const status = readStatus(folder);
      return status && check(status) && status;
    });

  return {
    place,
    folder,
    processes,
    events,
    when,
    data: (type) => events(type).map(({ data }) => data),
    output: () => read(folder.run.output),
    file: (name) => path.join(place.cwd, name),
    created: (name) => until(`${name} exists`, () => fs.existsSync(path.join(place.cwd, name))),
    runnerPid: async () => (await processes()).find(({ parent }) => parent === script.pid).pid,
    asked: async (after?) =>
      (await when("it asks", ({ question }) => question && question.id !== after?.id)).question,
    answer: (questionId, allow, message = null) =>
      sendToRunner(folder, { kind: "answer", questionId, allow, message, actor: "ann" }),
    /** As when tmux ends. */
    closePane: () => script.kill("SIGHUP"),
    /** To every process, as a cancel or a shutdown does. */
    async signalAll(signal) {
      for (const { pid } of await processes()) {
        try {
          process.kill(pid, signal);
        } catch (error) {
          if (error.code !== "ESRCH") throw error;
        }
      }
    },
    /** The last status. Every ending must leave no process, and no complaint from Node. */
    async ended() {
      await exited;
      const left = (await processes()).map(({ name }) => name);
      if (left.length > 0 || read(folder.runnerLog))
        throw new Error(`left: [${left}] ${read(folder.runnerLog)}`);
      return readStatus(folder);
    },
  };
}

export function shell(script) {
  return { kind: "command", argv: ["sh", "-c", script] };
}
