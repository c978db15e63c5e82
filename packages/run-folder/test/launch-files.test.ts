import { spawn } from "node:child_process";
import fs from "node:fs";
import { markFor, systemTable } from "@warden/processes";
import { killProcessesUnder, processesUnder, read, scratchDir, until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import {
  type AttemptFolder,
  attemptFolder,
  readExit,
  readOutputFault,
  runFolder,
  writeLaunchFiles,
} from "../src/index.ts";

const WORK = 'echo one; echo "two$TMUX" >/dev/stderr; printf "\\0three" >/dev/stdout; exit 3';

function launch(
  shell: string,
  command: string,
  self = "/proc/self",
): { dir: string; attempt: AttemptFolder } {
  const dir = scratchDir();
  onTestFinished(() => killProcessesUnder(dir));
  const attempt = attemptFolder(runFolder(dir, "run"), 1);
  const work = { kind: "command", argv: ["sh", "-c", command] };
  const output = { maxBytes: 1000 };
  const task = { mark: markFor(dir), cwd: dir, umask: 0o22, limits: { timeoutMs: null }, output, work };
  fs.mkdirSync(attempt.dir, { recursive: true });
  writeLaunchFiles(attempt, { task, env: {}, runner: [], inherited: ["TMUX"] }, systemTable());
  fs.writeFileSync(attempt.script, read(attempt.script).replaceAll("/proc/self", self));

  // `script` gives it a terminal, as tmux would.
  const env = { PATH: process.env.PATH, TMUX: "leaked" };
  spawn("script", ["-qc", `exec ${shell} ${attempt.script}`, "/dev/null"], { cwd: dir, env });
  return { dir, attempt };
}

test.each([
  ["sh", "an anonymous", "/proc/self"],
  ["bash", "an anonymous", "/proc/self"],
  ["sh", "a named", "/nowhere"],
  ["bash", "a named", "/nowhere"],
])("under %s, with %s pipe, the log is whole and nothing is left", async (shell, _pipe, self) => {
  const { dir, attempt } = launch(shell, WORK, self);
  expect((await until("it has an exit status", () => readExit(attempt))).code).toBe(3);
  await until("its processes are gone", () => processesUnder(dir).length === 0);
  expect(read(attempt.run.output)).toBe("one\ntwo\n\0three");
  expect(fs.existsSync(attempt.pipe)).toBe(false);
});

test.each(["sh", "bash"])(
  "under %s, the copier ends the work at the limit, with no gap in the log",
  async (shell) => {
    const { dir, attempt } = launch(shell, "echo 0; sleep 0.1; seq 1000000; sleep 300");
    await until("it is cut off", () => readOutputFault(attempt) === "output_limit");
    await until("its processes are gone", () => processesUnder(dir).length === 0);
    const numbers = read(attempt.run.output).split("\n").slice(0, -1);
    expect(numbers.length).toBeGreaterThan(250);
    expect(numbers.findIndex((line, index) => line !== String(index))).toBe(-1);
    expect(fs.statSync(attempt.run.output).size).toBeLessThanOrEqual(1000 + 320 * 1024);
  },
);
