import type { AttemptFolder, Task } from "@warden/run-folder";
import type { Supervisor } from "./process/supervisor.ts";
import type { Journal } from "./record/journal.ts";

/** What every kind of work is handed. */
export interface Attempt {
  folder: AttemptFolder;
  task: Task;
  env: Record<string, string>;
  journal: Journal;
  supervisor: Supervisor;
  /** What this attempt had cost when a failed check started the harness again, which counts from zero. */
  earlierRoundsUsd?: number;
}

/** The same attempt, for a command that runs in another folder. */
export function inFolder(attempt: Attempt, cwd: string): Attempt {
  return { ...attempt, task: { ...attempt.task, cwd }, env: { ...attempt.env, PWD: cwd } };
}
