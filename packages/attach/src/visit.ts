import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { isatty } from "node:tty";
import { badInput, plainLine, toWardenError, type WardenError } from "@warden/base";
import { type Client, isOnThisMachine, type Target } from "@warden/client";
import type { Environment, Run, Visit, VisitBody, VisitOutcome } from "@warden/protocol";

export interface Destination {
  client: Client;
  target: Target;
  /** Any run of a change leads to the change's workspace. */
  run: Pick<Run, "id" | "sandboxed" | "state">;
}

export interface VisitResult extends VisitOutcome {
  /** 128 + N after signal N. */
  code: number;
}

interface Purpose extends Pick<VisitBody, "kind" | "command"> {
  onEnter?(visit: Visit): void;
  /** Called once the process has ended. With false, the workspace stays held. */
  isDone?(code: number): Promise<boolean>;
}

const POLL_MS = 200;
const QUIET_MS = 2000;

/** Runs something in a run's workspace on this process's own streams, and then has what it changed saved. */
export async function visit(destination: Destination, purpose: Purpose): Promise<VisitResult> {
  const entered = await begin(destination, purpose);
  for (const warning of entered.warnings) say(`warning: ${warning}`);
  purpose.onEnter?.(entered);
  const code = await runOnOwnStreams(entered.argv);
  if (purpose.isDone && !(await purpose.isDone(code))) return { code, saved: null, warnings: [] };
  const outcome = await destination.client.call("endVisit", { id: entered.id }).catch((error: unknown) => {
    const why = toWardenError(error).message;
    return { saved: null, warnings: [`the daemon saves what was changed once it is back: ${why}`] };
  });
  return { code, ...outcome };
}

/** One line for each thing that came of a visit, or none if it changed nothing. */
export function describeVisit({ saved, warnings }: VisitOutcome): string[] {
  const done = saved ? [`saved what you changed on ${saved.branch}, as ${saved.head.slice(0, 10)}`] : [];
  return [...done, ...warnings];
}

export function say(text: string): void {
  process.stderr.write(`${plainLine(text)}\n`);
}

async function begin({ client, target, run: { id } }: Destination, purpose: Purpose): Promise<Visit> {
  if (!isOnThisMachine(target)) throw elsewhere(id);
  // The mask can be read only by setting it.
  const umask = process.umask(0o077);
  process.umask(umask);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== "")) as Environment;
  const terminal = [0, 1, 2].every((fd) => isatty(fd));
  const body = { kind: purpose.kind, command: purpose.command, terminal, caller: { cwd: "/", env, umask } };

  const quietUntil = Date.now() + QUIET_MS;
  for (let said: string | null = null; ; await sleep(POLL_MS)) {
    const { visit: given, waiting_for: cause } = await client.call("beginVisit", { id, body });
    // A tunnel or a container can put a daemon on this machine's loopback, and its files out of reach.
    if (given && !fs.existsSync(given.argv.at(-1) ?? "")) {
      await client.call("endVisit", { id: given.id });
      throw elsewhere(id);
    }
    if (given) return given;
    if (cause === said || Date.now() < quietUntil) continue;
    said = cause;
    say(`waiting for ${cause}`);
  }
}

/** This process outlasts any signal that the command does, so that the visit is ended in order. */
async function runOnOwnStreams([program = "", ...args]: string[]): Promise<number> {
  // The runner has the visit's variables in a file, and must not be steered by the likes of NODE_OPTIONS.
  const child = spawn(program, args, { stdio: "inherit", cwd: "/", env: { PATH: process.env.PATH } });
  const passOn = (signal: NodeJS.Signals): void => void child.kill(signal);
  // A terminal sends these two to the runner itself.
  const fromKeys = hasTerminal() ? (): void => {} : passOn;
  const handlers = { SIGTERM: passOn, SIGHUP: passOn, SIGINT: fromKeys, SIGQUIT: fromKeys };
  for (const [signal, handler] of Object.entries(handlers)) process.on(signal, handler);
  try {
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } finally {
    for (const [signal, handler] of Object.entries(handlers)) process.off(signal, handler);
  }
}

function hasTerminal(): boolean {
  try {
    fs.closeSync(fs.openSync("/dev/tty", "r"));
    return true;
  } catch {
    return false;
  }
}

function elsewhere(id: string): WardenError {
  return badInput(
    `the workspace of run ${id} is on the daemon's machine`,
    `go in from there: \`ssh -t HOST warden shell ${id}\``,
  );
}
