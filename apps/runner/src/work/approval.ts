import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PRIVATE_FILE } from "@warden/files";
import type { Answer } from "@warden/harnesses";
import type { RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { watchInbox } from "./inbox.ts";
import { Questions } from "./questions.ts";

const POLL_MS = 100;

/** Puts a child's command to a person, unless an earlier attempt has had it approved. Null if the work may begin. */
export async function awaitApproval({
  task,
  folder,
  journal,
  supervisor,
}: Attempt): Promise<RunnerOutcome | null> {
  if (!task.approval || fs.existsSync(folder.run.approved)) return null;
  const answers: Answer[] = [];
  const questions = new Questions(journal, "ask", (_id, answer) => answers.push(answer));
  const id = `command-${folder.number}`;
  questions.ask(id, { id, tool: "Bash", input: task.approval, text: task.approval.command });
  const stopWatching = watchInbox(folder, (line) => line.kind === "answer" && questions.answer(line));
  const isStopped = (): boolean => supervisor.isStopping || supervisor.isCancelled;
  while (answers.length === 0 && !isStopped()) await sleep(POLL_MS);
  stopWatching();

  const [answer] = answers;
  if (!answer) questions.withdraw(id);
  if (answer?.allow) fs.writeFileSync(folder.run.approved, "", { mode: PRIVATE_FILE });
  if (answer?.allow && !isStopped()) return null;
  const words = answer?.message ? `: ${journal.safe(answer.message)}` : "";
  const detail =
    answer?.allow === false ? `its command was denied${words}` : "it was stopped before its command ran";
  return { failure: { reason: "spawn_failed", detail }, exitCode: null };
}
