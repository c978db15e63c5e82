import fs from "node:fs";
import { PRIVATE_FILE } from "@warden/files";
import type { RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { askUntilStopped } from "./ask-until-stopped.ts";

/** Puts a child's command to a person, unless an earlier attempt has had it approved. Null if the work may begin. */
export async function awaitApproval(attempt: Attempt): Promise<RunnerOutcome | null> {
  const { task, folder, journal, supervisor } = attempt;
  if (!task.approval || fs.existsSync(folder.run.approved)) return null;
  const isStopped = (): boolean => supervisor.isStopping || supervisor.isCancelled;
  const call = {
    id: `command-${folder.number}`,
    tool: "Bash",
    input: task.approval,
    text: task.approval.command,
  };
  const answer = await askUntilStopped(attempt, call);

  if (answer?.allow) fs.writeFileSync(folder.run.approved, "", { mode: PRIVATE_FILE });
  if (answer?.allow && !isStopped()) return null;
  const words = answer?.message ? `: ${journal.safe(answer.message)}` : "";
  const detail =
    answer?.allow === false ? `its command was denied${words}` : "it was stopped before its command ran";
  return { failure: { reason: "spawn_failed", detail }, exitCode: null };
}
