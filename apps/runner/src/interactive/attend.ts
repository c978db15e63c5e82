import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@warden/base";
import type { Attempt } from "../attempt.ts";
import type { Exit, Launched } from "../process/launch.ts";
import type { Terminal } from "./terminal.ts";

const TICK_MS = 50;

export interface Duties {
  /** Never waits on tmux, so that a stuck server cannot hold up a cap. */
  read(): void;
  /** Looks at the pane and types in it. One call ends before the next begins. */
  act(): Promise<void>;
}

/** Does the duties until the work has ended, nothing of it is left, and its last byte is in the terminal's file. */
export async function attend(
  { supervisor, journal }: Attempt,
  terminal: Terminal,
  { exited }: Launched,
  duties: Duties,
): Promise<Exit> {
  let isOver = false;
  let lastComplaint = "";
  function complain(error: unknown): void {
    if (messageOf(error) !== lastComplaint) journal.event("error", { text: messageOf(error) });
    lastComplaint = messageOf(error);
  }
  async function repeat(duty: () => unknown): Promise<void> {
    for (; !isOver; await sleep(TICK_MS)) await Promise.resolve().then(duty).catch(complain);
  }
  function read(): void {
    // With its tmux server gone, no one can see the work or type to it. Interrupted, it can be resumed.
    if (terminal.isGone && !supervisor.isSignalled) supervisor.hangUp();
    duties.read();
  }

  void repeat(read);
  void repeat(() => supervisor.isStopping || duties.act());
  const exit = await exited;
  isOver = true;
  if (!supervisor.isCancelled) await supervisor.sweep();
  await terminal.drain();
  await Promise.resolve().then(read).catch(complain);
  return exit;
}
