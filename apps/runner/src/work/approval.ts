import fs from "node:fs";
import { PRIVATE_FILE } from "@warden/files";
import type { RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";

const POLL_MS = 100;

/** Puts a child's command to a person, unless an earlier attempt has had it approved. Null if the work may begin. */
export async function awaitApproval({
  task,
  folder,
  journal,
  supervisor,
  questions,
}: Attempt): Promise<RunnerOutcome | null> {
  if (!task.approval || fs.existsSync(folder.run.approved)) return null;
  const isStopped = (): boolean => supervisor.isStopping || supervisor.isCancelled;
  const stopped = new AbortController();
  const poll = setInterval(() => isStopped() && stopped.abort(), POLL_MS);
  const call = {
    id: `command-${folder.number}`,
    tool: "Bash",
    input: task.approval,
    text: task.approval.command,
  };
  const answer = await questions.askPerson(call, stopped.signal);
  clearInterval(poll);

  if (answer?.allow) fs.writeFileSync(folder.run.approved, "", { mode: PRIVATE_FILE });
  if (answer?.allow && !isStopped()) return null;
  const words = answer?.message ? `: ${journal.safe(answer.message)}` : "";
  const detail =
    answer?.allow === false ? `its command was denied${words}` : "it was stopped before its command ran";
  return { failure: { reason: "spawn_failed", detail }, exitCode: null };
}
