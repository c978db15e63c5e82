import type { AttemptFolder, Task } from "@warden/run-folder";
import type { OpenGateway } from "./gateway/open-gateway.ts";
import type { Spend } from "./limits/spend.ts";
import type { Supervisor } from "./process/supervisor.ts";
import type { Journal } from "./record/journal.ts";
import type { Questions } from "./work/questions.ts";

/** What every kind of work is handed. */
export interface Attempt {
  folder: AttemptFolder;
  task: Task;
  env: Record<string, string>;
  journal: Journal;
  supervisor: Supervisor;
  questions: Questions;
  spend: Spend;
  gateway?: OpenGateway;
}

/** What it takes to start a process in a sandbox. A visit has no more than this. */
export interface Site extends Pick<Attempt, "folder" | "task" | "env" | "gateway"> {
  supervisor: Pick<Supervisor, "isCancelled" | "isStopping" | "hangUp">;
}

/** The same attempt, for a command that runs in another folder. */
export function inFolder<Each extends Site>(attempt: Each, cwd: string): Each {
  return { ...attempt, task: { ...attempt.task, cwd }, env: { ...attempt.env, PWD: cwd } };
}
