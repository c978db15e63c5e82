import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import { errnoOf, messageOf } from "@warden/base";
import { findProgram, MARK_VARIABLE, SYSTEM_PATH } from "@warden/processes";
import type { RunnerOutcome, Task } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";

export interface Exit {
  /** 128 + N after signal N. */
  code: number;
  description: string;
}

export type Streams = "pipe" | [input: "ignore" | number, output: number, errors: number];

type Connection = Pick<SpawnOptions, "stdio" | "detached">;

export interface Launched {
  child: ChildProcess;
  exited: Promise<Exit>;
}

/**
 * Starts the work in this process group, so that it dies with the runner, or with `isApart` in one of its own, from which a
 * `kill 0` does not reach the runner. Throws a sentence if it cannot.
 */
export async function launch(
  attempt: Attempt,
  argv: string[],
  env: Record<string, string>,
  stdio: Streams,
  isApart = false,
): Promise<Launched> {
  const { task, supervisor } = attempt;
  if (!task.box) return launchOnHost(task, argv, env, { stdio, detached: isApart });

  const { enclose } = await import("../sandbox/enclosure.ts");
  const enclosure = enclose(attempt, task.box, argv, env, stdio);
  const streams = stdio === "pipe" ? [stdio, stdio, stdio] : stdio;
  const { child, exited } = await launchOnHost(
    { ...task, cwd: attempt.folder.dir },
    enclosure.argv,
    { PATH: SYSTEM_PATH },
    { stdio: [...streams, ...enclosure.channels] },
  );
  const blamed = enclosure.attend(child).then((failure) => failure && supervisor.stop(failure));
  return { child, exited: blamed.then(() => exited) };
}

export async function launchOnHost(
  task: Task,
  argv: string[],
  env: Record<string, string>,
  options: Connection,
): Promise<Launched> {
  try {
    const child = spawnAsTask(task, argv, env, options);
    const exited = new Promise<Exit>((resolve) => child.once("exit", (...how) => resolve(exitOf(...how))));
    await once(child, "spawn");
    return { child, exited };
  } catch (error) {
    throw new Error(explain(error, argv[0] ?? "", env.PATH, task.cwd));
  }
}

export function spawnFailure(error: unknown): RunnerOutcome {
  return { failure: { reason: "spawn_failed", detail: messageOf(error) }, exitCode: null };
}

function spawnAsTask(
  task: Task,
  argv: string[],
  env: Record<string, string>,
  options: Connection,
): ChildProcess {
  const [program = "", ...args] = argv;
  const ownUmask = process.umask(task.umask);
  try {
    return spawn(program, args, { cwd: task.cwd, env: { ...env, [MARK_VARIABLE]: task.mark }, ...options });
  } finally {
    process.umask(ownUmask);
  }
}

function exitOf(code: number | null, signal: NodeJS.Signals | null): Exit {
  if (signal) return { code: 128 + os.constants.signals[signal], description: `was killed by ${signal}` };
  return { code: code ?? 1, description: `exited with code ${code}` };
}

// A missing directory, program and interpreter all give the same ENOENT.
function explain(error: unknown, program: string, searchPath: string | undefined, cwd: string): string {
  if (!fs.existsSync(`${cwd}/`)) return `the directory ${cwd} does not exist`;
  const search = findProgram(program, searchPath, cwd);
  if (!search.found) return `${program} ${search.problem}`;
  if (errnoOf(error) === "ENOENT") return `${program} needs an interpreter that does not exist`;
  if (errnoOf(error) === "E2BIG") return `the arguments or the environment of ${program} are too long`;
  return `${program} could not be started: ${messageOf(error)}`;
}
