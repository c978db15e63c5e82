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
}
