import fs from "node:fs";
import { messageOf } from "@warden/base";
import { PRIVATE_FOLDER } from "@warden/files";
import { type Assignment, findHarness, type Harness } from "@warden/harnesses";
import {
  type AgentWork,
  type AttemptFolder,
  attemptFolder,
  type RunnerOutcome,
  readStatus,
} from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { runHeadless } from "../headless/agent.ts";
import { runInteractive } from "../interactive/agent.ts";
import { capFailure } from "../limits/cap.ts";
import { spawnFailure } from "../process/launch.ts";
import { locate } from "../sandbox/locate.ts";
import { locateCheckout } from "./checkout.ts";
import { watchInbox } from "./inbox.ts";
import { Messages } from "./messages.ts";
import { warn } from "./warn.ts";

const CONTINUE =
  "You were interrupted, and the commands that you had running were stopped. " +
  "Check what is already done, then go on with the task.";
const MOVED =
  "The work may have moved since the earlier messages. Use the current working directory, not the paths in those.";
const GONE = "the earlier conversation is gone, so the agent starts afresh with its prompt";

export async function runAgent(attempt: Attempt, work: AgentWork): Promise<RunnerOutcome> {
  const { folder, journal } = attempt;
  const harness = findHarness(work.harness);
  if (!harness) return spawnFailure(`no harness is named ${work.harness}`);
  const alreadySpent = capFailure(attempt, 0);
  if (alreadySpent) return { failure: alreadySpent, exitCode: null };

  const scratchDir = folder.scratch;
  try {
    fs.mkdirSync(scratchDir, { recursive: true, mode: PRIVATE_FOLDER });
  } catch (error) {
    return spawnFailure(error);
  }
  try {
    return await converse(attempt, work, harness);
  } finally {
    await fs.promises
      .rm(scratchDir, { recursive: true, force: true })
      .catch((error) => journal.event("error", { text: `temporary files were left: ${messageOf(error)}` }));
  }
}

/** The messages are the attempt's, so that none goes to both of its processes. */
async function converse(attempt: Attempt, work: AgentWork, harness: Harness): Promise<RunnerOutcome> {
  const { headless, interactive } = harness;
  const messages = new Messages(attempt.journal);
  const stopWatching = watchInbox(
    attempt.folder,
    (line) => line.kind === "message" && messages.receive(line),
  );
  try {
    return await resumeOrStart(attempt, work, (assignment) =>
      attempt.task.interactive && interactive
        ? runInteractive(attempt, work, interactive, assignment, messages)
        : runHeadless(attempt, work, headless, assignment, messages),
    );
  } finally {
    stopWatching();
    messages.conclude();
  }
}

async function resumeOrStart(
  { folder, task, env, journal, supervisor }: Attempt,
  work: AgentWork,
  run: (assignment: Assignment) => ReturnType<typeof runHeadless>,
): Promise<RunnerOutcome> {
  const { prompt, model, instructions, permissions, allow, prices, resumeSession, isFollowUp } = work;
  const afresh: Assignment = {
    cwd: task.cwd,
    env,
    checkout: locateCheckout(work, task.cwd, env),
    prompt,
    isReminder: false,
    model,
    instructions,
    permissions,
    allow,
    prices,
    resumeSession: null,
    hasMoved: false,
    maxUsd: task.limits.maxUsd,
    scratchDir: folder.scratch,
    locate: (file) => locate(task.box, file),
  };
  if (resumeSession !== null) {
    journal.say("note", "going on with the earlier conversation");
    const change = isFollowUp
      ? { hasMoved: true, instructions: [instructions, MOVED].filter(Boolean).join("\n\n") }
      : wasPromptPending(folder)
        ? {}
        : { prompt: CONTINUE, isReminder: true };
    const resumed = await run({ ...afresh, ...change, resumeSession });
    if (!resumed.isConversationGone || supervisor.isStopping) return resumed.outcome;
    warn(journal, GONE);
    journal.event("conversation_lost", { session_id: resumeSession, text: GONE });
  }
  return (await run(afresh)).outcome;
}

/** A conversation exists before its prompt is in it, and an attempt can be interrupted between the two. */
function wasPromptPending({ run, number }: AttemptFolder): boolean {
  for (let earlier = number - 1; earlier > 0; earlier--) {
    const isPending = readStatus(attemptFolder(run, earlier))?.isPromptPending;
    if (isPending !== undefined) return isPending;
  }
  return false;
}
