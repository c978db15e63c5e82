import type { ChildProcess } from "node:child_process";
import type { Environment } from "@warden/protocol";
import type { Box } from "@warden/run-folder";
import type { Site } from "../attempt.ts";
import type { Streams } from "../process/launch.ts";
import type { Failure } from "../process/supervisor.ts";
import { inBwrap } from "./bwrap.ts";
import { inContainer } from "./container.ts";
import { asSeenInside } from "./locate.ts";

/** A process as it is inside the sandbox. */
export interface Inner {
  argv: string[];
  cwd: string;
  env: Environment;
  streams: "log" | "pipes" | "terminal";
}

/** The process that stands for the work on the host. It gets none of the work's variables. */
export interface Enclosure {
  argv: string[];
  /** The descriptors that it has after its standard streams. */
  channels: ("pipe" | "ipc" | "ignore")[];
  /** Tells it the rest, and resolves when all of it is gone: to a failure, if the sandbox was to blame. */
  attend(child: ChildProcess): Promise<Failure | null>;
}

export function enclose(
  attempt: Site,
  box: Box,
  argv: string[],
  env: Environment,
  stdio: Streams,
): Enclosure {
  const inside = (text: string): string => asSeenInside(box, text);
  const inner: Inner = {
    argv: argv.map(inside),
    cwd: inside(attempt.task.cwd),
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, inside(value)])),
    streams: stdio === "pipe" ? "pipes" : stdio[0] === "ignore" ? "log" : "terminal",
  };
  const { engine } = box;
  return engine.kind === "bwrap"
    ? inBwrap(attempt, { ...box, engine }, inner)
    : inContainer(attempt, { ...box, engine }, inner);
}
