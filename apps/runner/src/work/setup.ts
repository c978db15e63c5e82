import fs from "node:fs";
import { PRIVATE_FILE } from "@warden/files";
import { type RunnerOutcome, watchSetup } from "@warden/run-folder";
import { type Attempt, inFolder } from "../attempt.ts";
import { runCommand } from "./command.ts";

/** Runs the project's set-up command, unless an earlier attempt has. Null if the work may begin. */
export async function runSetup(attempt: Attempt): Promise<RunnerOutcome | null> {
  const { task, folder, journal, supervisor } = attempt;
  if (!task.setup || fs.existsSync(folder.run.setupDone)) return null;
  const { command, cwd } = task.setup;
  journal.event("setup", { text: command });
  const recordFiles = await watchSetup(folder, cwd);
  const { failure, exitCode } = await runCommand(inFolder(attempt, cwd), {
    kind: "command",
    argv: ["/bin/sh", "-c", command],
  });
  await recordFiles();

  // A command that ends well on TERM has not done its job for that.
  const cause =
    failure?.detail ?? (supervisor.isStopping || supervisor.isCancelled ? "it was stopped" : null);
  if (cause !== null) {
    return {
      failure: {
        reason: "setup_failed",
        detail: `the set-up command failed: ${cause}; its output is in the log`,
      },
      exitCode,
    };
  }
  fs.writeFileSync(folder.run.setupDone, "", { mode: PRIVATE_FILE });
  return null;
}
