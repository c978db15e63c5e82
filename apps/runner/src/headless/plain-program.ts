import type { Assignment, PlainProgram } from "@warden/harnesses";
import { LIMITS } from "@warden/protocol";
import type { AgentWork, RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { uncountedFailure } from "../limits/uncounted.ts";
import { type Launched, spawnFailure } from "../process/launch.ts";
import { OutputTail } from "../record/output-tail.ts";
import { commandOutcome, launchIntoLog } from "../work/command.ts";
import { prepareInvocation } from "../work/invocation.ts";

/** One process of an agent that speaks no protocol. Nothing tells whether it should be speaking, so it never stalls. */
export async function runPlainProgram(
  attempt: Attempt,
  work: AgentWork,
  program: PlainProgram,
  assignment: Assignment,
): Promise<{ outcome: RunnerOutcome; isConversationGone: false }> {
  const { journal, supervisor, questions } = attempt;
  const tail = new OutputTail(journal);
  let launched: Launched;
  try {
    const invocation = program.invocation(assignment);
    prepareInvocation(attempt, invocation);
    launched = await launchIntoLog(
      { ...attempt, env: { ...attempt.env, ...invocation.env } },
      [work.binary, ...invocation.args],
      { onOutput: (bytes) => tail.add(bytes) },
    );
  } catch (error) {
    return { outcome: spawnFailure(error), isConversationGone: false };
  }
  questions.setActivity("working");
  const exit = await launched.exited;
  if (!supervisor.isCancelled) await supervisor.sweep();
  journal.endLine();
  journal.update({ summary: tail.last(LIMITS.summaryCharacters).trim() || null });
  const outcome = commandOutcome(exit);
  // Its output does not show when a model is at work, so only its end can tell that the gateway was passed by.
  const failure = outcome.failure ?? uncountedFailure(attempt);
  return { outcome: { ...outcome, failure }, isConversationGone: false };
}
