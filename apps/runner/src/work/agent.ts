import fs from "node:fs";
import { type Assignment, findHarness, type Harness } from "@warden/harnesses";
import { messageOf } from "@warden/protocol";
import { type AgentWork, PRIVATE_FOLDER, type RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { runInteractive } from "../interactive/agent.ts";
import { spawnFailure } from "../process/launch.ts";
import { capFailure } from "./budget.ts";
import { runHeadless } from "./headless.ts";

const CONTINUE =
  "You were interrupted, and the commands that you had running were stopped. " +
  "Check what is already done, then go on with the task.";
const GONE = "the earlier conversation is gone, so the agent starts afresh with its prompt";

export async function runAgent(attempt: Attempt, work: AgentWork): Promise<RunnerOutcome> {
  const { folder, task, journal } = attempt;
  const harness = findHarness(work.harness);
  if (!harness) return spawnFailure(`no harness is named ${work.harness}`);
  const alreadySpent = capFailure(task, 0);
  if (alreadySpent) return { failure: alreadySpent, exitCode: null };

  const scratchDir = folder.scratch;
  try {
    fs.mkdirSync(scratchDir, { recursive: true, mode: PRIVATE_FOLDER });
  } catch (error) {
    return spawnFailure(error);
  }
  try {
    const { prompt, model, allow } = work;
    const afresh = { prompt, model, allow, resumeSession: null, maxUsd: task.limits.maxUsd, scratchDir };
    return await resumeOrStart(attempt, work, harness, afresh);
  } finally {
    await fs.promises
      .rm(scratchDir, { recursive: true, force: true })
      .catch((error) => journal.event("error", { text: `temporary files were left: ${messageOf(error)}` }));
  }
}

async function resumeOrStart(
  attempt: Attempt,
  work: AgentWork,
  { headless, interactive }: Harness,
  afresh: Assignment,
): Promise<RunnerOutcome> {
  const { journal, supervisor } = attempt;
  const { resumeSession } = work;
  const start = (assignment: Assignment): ReturnType<typeof runHeadless> =>
    attempt.task.interactive && interactive
      ? runInteractive(attempt, work, interactive, assignment)
      : runHeadless(attempt, work, headless, assignment);
  if (resumeSession !== null) {
    journal.say("note", "going on with the earlier conversation");
    const resumed = await start({
      ...afresh,
      prompt: CONTINUE,
      resumeSession,
    });
    if (!resumed.isConversationGone || supervisor.isStopping) return resumed.outcome;
    journal.say("note", GONE);
    journal.event("conversation_lost", { session_id: resumeSession, text: GONE });
  }
  return (await start(afresh)).outcome;
}
