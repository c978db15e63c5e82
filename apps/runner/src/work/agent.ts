import { roundUsd } from "@warden/base";
import { type Assignment, type Harness, loadHarness } from "@warden/harnesses";
import {
  type AgentWork,
  type AttemptFolder,
  attemptFolder,
  peekStatus,
  type RunnerOutcome,
} from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { runHeadless } from "../headless/agent.ts";
import { runPlainProgram } from "../headless/plain-program.ts";
import { capFailure } from "../limits/cap.ts";
import { planAndWork, type Round, type WithHarness } from "../plan/rounds.ts";
import { PLAN_ONLY } from "../plan/wording.ts";
import { spawnFailure } from "../process/launch.ts";
import { asSeenInside, locate } from "../sandbox/locate.ts";
import { describeSwitch } from "./after-switch.ts";
import { attachmentsDirOf, withAttachments } from "./attachments.ts";
import { locateCheckout } from "./checkout.ts";
import { describeEarlierOutput } from "./earlier-output.ts";
import { watchInbox } from "./inbox.ts";
import { Messages } from "./messages.ts";
import { makeScratch, removeScratch, temporaryDirOf } from "./scratch.ts";
import { warn } from "./warn.ts";

const CONTINUE =
  "You were interrupted, and the commands that you had running were stopped. " +
  "Check what is already done, then go on with the task.";
const MOVED =
  "The work may have moved since the earlier messages. Use the current working directory, not the paths in those.";
const GONE = "the earlier conversation is gone, so the agent starts afresh with its prompt";
const REQUEST = "## What you are to do now";
const AWAIT_REQUEST = "Do nothing yet. The user will say what comes next.";

/** How much of the inbox has been read, so that a later round does not get a message again. */
const messagesRead = { offset: 0 };

/** `handedBack` tells of a failed check, and is then what the conversation goes on with. */
export async function runAgent(
  attempt: Attempt,
  work: AgentWork,
  handedBack: string | null,
): Promise<RunnerOutcome> {
  const harness = await loadHarness(work.harness);
  if (!harness) return spawnFailure(`no harness is named ${work.harness}`);
  const withHarness: WithHarness = (use) =>
    withMessages(attempt, (messages) => use((round) => runRound(attempt, work, harness, round, messages)));
  // A check follows the work, so the plan was approved before any failure is handed back. So it was before a switch.
  const hasSwitched = work.switched !== undefined || attempt.task.interactive;
  const isPastPlan = handedBack !== null || (hasSwitched && !wasPromptPending(attempt.folder));
  if (work.plan && !isPastPlan) return planAndWork(attempt, work.plan, withHarness);
  return withHarness((run) => run({ told: handedBack, isPlanning: false }));
}

/** The messages are the round's, so that none goes to both of its processes. */
async function withMessages(
  attempt: Attempt,
  use: (messages: Messages) => Promise<RunnerOutcome>,
): Promise<RunnerOutcome> {
  const messages = new Messages(attempt);
  const stopWatching = watchInbox(
    attempt.folder,
    (line) => {
      if (line.kind === "message") messages.receive(line);
      else if (line.kind === "switch") messages.prepareSwitch();
    },
    messagesRead,
  );
  try {
    return await use(messages);
  } finally {
    stopWatching();
    messages.conclude();
  }
}

async function runRound(
  attempt: Attempt,
  work: AgentWork,
  { headless, interactive, capabilities, account }: Harness,
  { told, isPlanning }: Round,
  messages: Messages,
): Promise<RunnerOutcome> {
  const alreadySpent = capFailure(attempt);
  if (alreadySpent) return { failure: alreadySpent, exitCode: null };
  try {
    makeScratch(attempt);
  } catch (error) {
    return spawnFailure(error);
  }
  attempt.questions.isPlanning = isPlanning;
  try {
    const earlier = capabilities.resume ? null : describeEarlierOutput(attempt, told !== null);
    const handedBack = [earlier, told].filter(Boolean).join("\n\n") || null;
    return await resumeOrStart(attempt, work, handedBack, async (bare) => {
      const statesTask = bare.resumeSession === null || (handedBack === null && !bare.isReminder);
      const whole = statesTask ? withAttachments(attempt, work.attachments ?? [], bare) : bare;
      const assignment = isPlanning ? forPlanning(whole) : whole;
      attempt.spend.startProcess();
      if (attempt.task.interactive && interactive) {
        const { runInteractive } = await import("../interactive/agent.ts");
        return runInteractive(attempt, work, interactive, assignment, messages);
      }
      return "converse" in headless
        ? runHeadless(attempt, work, { headless, account }, assignment, messages)
        : runPlainProgram(attempt, work, headless, assignment);
    });
  } finally {
    await removeScratch(attempt);
  }
}

function forPlanning(assignment: Assignment): Assignment {
  return { ...assignment, isPlanning: true, allow: [], prompt: `${assignment.prompt}\n\n${PLAN_ONLY}` };
}

async function resumeOrStart(
  { folder, task, env, journal, supervisor, spend }: Attempt,
  work: AgentWork,
  handedBack: string | null,
  run: (assignment: Assignment) => ReturnType<typeof runHeadless>,
): Promise<RunnerOutcome> {
  const { prompt, model, instructions, permissions, allow, prices, isFollowUp } = work;
  const resumeSession = journal.status.sessionId ?? work.resumeSession;
  const { maxUsd } = task.limits;
  const afresh: Assignment = {
    commandArgs: work.commandArgs ?? [],
    userArgs: work.userArgs ?? [],
    images: [],
    attachmentsDir: work.attachments ? attachmentsDirOf({ folder, task }) : null,
    isPlanning: false,
    hasPlan: work.plan !== undefined,
    cwd: task.cwd,
    cwdInside: asSeenInside(task.box, task.cwd),
    env,
    checkout: locateCheckout(work, task.cwd, env),
    prompt: handedBack === null ? prompt : `${prompt}\n\n${handedBack}`,
    isReminder: false,
    model,
    instructions,
    permissions,
    allow,
    prices,
    resumeSession: null,
    hasMoved: false,
    conversationUsd: journal.status.conversationUsd ?? work.conversationUsd,
    maxUsd: maxUsd === null ? null : roundUsd(maxUsd - (spend.usd ?? 0)),
    scratchDir: folder.scratch,
    temporaryDir: temporaryDirOf({ folder, task }, work),
    locate: (file) => locate(task.box, file),
  };
  const switched = journal.status.hasHeard ? undefined : work.switched;
  if (switched?.prompt && !task.interactive) journal.say("message", switched.prompt);
  /** The words of a switch stand in for a reminder, and follow anything else that the model has yet to hear. */
  function start(assignment: Assignment): ReturnType<typeof run> {
    if (!switched) return run(assignment);
    const told = describeSwitch(switched, task.interactive ?? false);
    const parts = assignment.isReminder ? [told] : [assignment.prompt, told];
    return run({ ...assignment, prompt: parts.filter(Boolean).join("\n\n") });
  }
  function goingOn(): Partial<Assignment> {
    if (handedBack !== null) return { prompt: handedBack };
    if (isFollowUp)
      return { hasMoved: true, instructions: [instructions, MOVED].filter(Boolean).join("\n\n") };
    return wasPromptPending(folder) ? {} : { prompt: CONTINUE, isReminder: true };
  }
  if (resumeSession !== null) {
    journal.say("note", "going on with the earlier conversation");
    const resumed = await start({ ...afresh, ...goingOn(), resumeSession });
    if (!resumed.isConversationGone || supervisor.isStopping) return resumed.outcome;
    // A harness stores no conversation until something is said in it, so one that was only opened has lost nothing.
    const wasEmpty =
      prompt === "" && work.digest === undefined && !afresh.conversationUsd && !hasHeardEarlier(folder);
    if (!wasEmpty) {
      warn(journal, GONE);
      journal.event("conversation_lost", { session_id: resumeSession, text: GONE });
    }
  }
  if (work.digest === undefined) return (await start(afresh)).outcome;
  journal.say("note", "the agent is given a digest of the earlier work");
  const request = afresh.prompt === "" ? AWAIT_REQUEST : `${REQUEST}\n\n${afresh.prompt}`;
  return (await start({ ...afresh, prompt: `${work.digest}\n\n${request}` })).outcome;
}

function hasHeardEarlier({ run, number }: AttemptFolder): boolean {
  return Array.from({ length: number - 1 }, (_, index) => peekStatus(attemptFolder(run, index + 1))).some(
    (status) => status.hasHeard,
  );
}

/** A conversation exists before its prompt is in it, and an attempt can be interrupted between the two. */
function wasPromptPending({ run, number }: AttemptFolder): boolean {
  for (let earlier = number - 1; earlier > 0; earlier--) {
    const isPending = peekStatus(attemptFolder(run, earlier)).isPromptPending;
    if (isPending !== undefined) return isPending;
  }
  return false;
}
