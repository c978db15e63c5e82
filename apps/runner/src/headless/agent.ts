import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { plainLine } from "@warden/base";
import type { Account, Assignment, Ending, Headless, Invocation } from "@warden/harnesses";
import type { AgentWork, RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { type Launched, launch, spawnFailure } from "../process/launch.ts";
import { forEachLine } from "../process/lines.ts";
import type { Failure } from "../process/supervisor.ts";
import { watchInbox } from "../work/inbox.ts";
import { prepareInvocation } from "../work/invocation.ts";
import type { Messages } from "../work/messages.ts";
import { HeadlessSession } from "./session.ts";

const STDERR_TAIL = 1000;
const PIPE_PATIENCE_MS = 2000;

/** One process of a harness, from its start until nothing of it is left. */
export async function runHeadless(
  attempt: Attempt,
  work: AgentWork,
  { headless, account }: { headless: Headless; account: Account },
  assignment: Assignment,
  messages: Messages,
): Promise<{ outcome: RunnerOutcome; isConversationGone: boolean }> {
  const { journal, supervisor } = attempt;
  let invocation: Invocation;
  let launched: Launched;
  try {
    invocation = headless.invocation(assignment);
    const { args, env } = invocation;
    prepareInvocation(attempt, invocation);
    launched = await launch(
      attempt,
      [work.binary, ...(attempt.task.gateway?.args ?? []), ...args],
      { ...attempt.env, ...env },
      "pipe",
    );
  } catch (error) {
    return { outcome: spawnFailure(error), isConversationGone: false };
  }

  const { stdin, stdout, stderr } = launched.child as ChildProcessWithoutNullStreams;
  const session = new HeadlessSession(attempt, work, account, assignment, messages, stdin, (link) =>
    headless.converse(assignment, link),
  );
  const stopWatching = watchInbox(
    attempt.folder,
    (message) => message.kind === "answer" && session.answer(message),
  );
  let stderrTail = "";
  const allRead = Promise.all([
    forEachLine(stdout, (line) => session.read(line)),
    forEachLine(stderr, (line) => {
      if (invocation.falseAlarm?.test(plainLine(line))) return;
      journal.say("stderr", line);
      stderrTail = `${stderrTail} ${journal.redact(plainLine(journal.redact(line)))}`.slice(-STDERR_TAIL);
    }),
  ]);

  const exit = await launched.exited;
  stopWatching();
  // What it left running holds its pipes open, and so may a process that was never ours.
  await supervisor.sweep();
  const impatience = setTimeout(() => {
    stdout.destroy();
    stderr.destroy();
  }, PIPE_PATIENCE_MS);
  await allRead;
  clearTimeout(impatience);

  const ending = await session.conclude({ ...exit, stderr: stderrTail.trim() });
  const outcome = { failure: failureOf(ending), exitCode: exit.code };
  return { outcome, isConversationGone: ending.kind === "conversation_gone" };
}

function failureOf(ending: Ending): Failure | null {
  if (ending.kind === "succeeded") return null;
  if (ending.kind === "failed") return { reason: ending.reason, detail: ending.detail };
  return { reason: "harness_error", detail: "the earlier conversation is gone" };
}
