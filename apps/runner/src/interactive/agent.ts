import fs from "node:fs";
import { plainLine } from "@warden/base";
import {
  type Assignment,
  type Interactive,
  promptBlocked,
  type Screen,
  SIGNALS_VARIABLE,
  type TerminalAssignment,
} from "@warden/harnesses";
import { type AgentWork, attemptFolder, type RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { type Launched, spawnFailure } from "../process/launch.ts";
import { watchInbox } from "../work/inbox.ts";
import { prepareInvocation } from "../work/invocation.ts";
import type { Messages } from "../work/messages.ts";
import { attend } from "./attend.ts";
import { screenText } from "./dialogs.ts";
import { InteractiveSession } from "./session.ts";
import { Terminal } from "./terminal.ts";

const LAST_WORDS = 500;

let opened: Promise<Terminal> | undefined;

/** One process of a harness in its own interface, from its start until nothing of it is left. */
export async function runInteractive(
  attempt: Attempt,
  work: AgentWork,
  interactive: Interactive,
  assignment: Assignment,
  messages: Messages,
): Promise<{ outcome: RunnerOutcome; isConversationGone: boolean }> {
  const { folder, supervisor } = attempt;
  const inTerminal = terminalAssignmentOf(attempt, work, assignment);
  let terminal: Terminal;
  let session: InteractiveSession;
  let launched: Launched;
  try {
    opened ??= Terminal.open(attempt);
    terminal = await opened;
    const invocation = interactive.invocation(inTerminal);
    const { args, env, hasPrompt } = invocation;
    prepareInvocation(attempt, invocation);
    session = new InteractiveSession({
      attempt,
      work,
      interactive,
      assignment: inTerminal,
      terminal,
      messages,
      hasPrompt,
    });
    launched = await terminal.launch([work.binary, ...(attempt.task.gateway?.args ?? []), ...args], {
      ...env,
      [SIGNALS_VARIABLE]: inTerminal.scratchDir,
    });
  } catch (error) {
    return { outcome: spawnFailure(error), isConversationGone: false };
  }

  const stopWatching = watchInbox(folder, (message) => message.kind === "answer" && session.answer(message));
  const exit = await attend(attempt, terminal, launched, session);
  stopWatching();
  const screen =
    exit.code === 0 || supervisor.isStopping ? null : await terminal.pane.look().catch(() => null);
  const said = screen ? plainLine(screenText(screen)).slice(-LAST_WORDS) : "";
  const isConversationGone =
    inTerminal.resumeSession !== null &&
    screen !== null &&
    interactive.conversationGone.test(unwrapped(screen));
  session.conclude();

  if (supervisor.isCancelled) return { outcome: { failure: null, exitCode: null }, isConversationGone };
  const detail = `${work.harness} ${exit.description}${said && `; its screen ended with: ${said}`}`;
  const failure =
    exit.code === 0 ? failureIfUnheard(attempt, work) : ({ reason: "harness_error", detail } as const);
  return { outcome: { failure, exitCode: exit.code }, isConversationGone };
}

function failureIfUnheard({ journal }: Attempt, { harness }: AgentWork): RunnerOutcome["failure"] {
  const { reason, detail } = promptBlocked(`${harness} exited first`);
  return journal.status.isPromptPending ? { reason, detail } : null;
}

/** The pane breaks a long line anywhere, also inside a word. */
function unwrapped({ lines }: Screen): string {
  const width = Math.max(...lines.map((line) => line.length));
  return lines.map((line) => line.padEnd(width)).join("");
}

function terminalAssignmentOf(
  { folder, task }: Attempt,
  work: AgentWork,
  assignment: Assignment,
): TerminalAssignment {
  // An agent that was waiting for its user must go on waiting, and not be told to carry on.
  const wasAtRest = fs.existsSync(attemptFolder(folder.run, folder.number - 1).atRest);
  const prompt = assignment.isReminder && wasAtRest && !work.switched ? "" : assignment.prompt;
  const isCapped = assignment.maxUsd !== null || Boolean(task.limits.ceiling);
  return {
    ...assignment,
    isCapped,
    prompt,
    sandbox: task.sandbox && { folder: task.sandbox.folder?.path ?? task.cwd },
  };
}
