import { WardenError } from "@warden/base";
import {
  COMMAND_HARNESS,
  isClosed,
  isSettled,
  OPEN_STATES,
  PLAN_QUESTION,
  type Run,
  type RunState,
  TERMINAL_DIALOG,
  TERMINAL_HARNESSES,
} from "@warden/protocol";
import { hasEndedTurn } from "./run-words.ts";

/** Why an action is not allowed. `problem` follows the name of the run, as in "run 7k2 is queued: …". */
export interface Refusal {
  problem: string;
  nextStep: string;
}

/** The daemon asks with its stored records, which lack what it derives. */
type Subject = Omit<Run, "change_id" | "land" | "landing" | "check" | "after" | "issue" | "allow_hosts">;
type Condition = (run: Subject) => Refusal | null;

const UNDER_WAY = ["queued", "starting", "running"] as const;
const BEGUN = ["starting", "running", "interrupted"] as const;

/**
 * What each action requires of a run, in the order in which it is checked. The daemon refuses by this table, and the
 * interfaces offer by it. The daemon may still refuse for a reason that a run does not show, such as a stop under way.
 */
const ACTIONS = {
  cancel: [inState(OPEN_STATES, "there is nothing to cancel")],
  send: [isSteerable, takesMessages],
  /** `send` with `interrupt`. */
  interrupt: [isSteerable, isAgent, takesMessages],
  approve: [hasQuestion, isNoDialog],
  /** `approve` with `always: true`. */
  always: [hasQuestion, isNoDialog, takesRule, offersRule],
  takeover: [
    isAgent,
    canHaveTerminal,
    isOpen("-i"),
    isHeadless,
    inState(BEGUN, "no agent is there to take over"),
    hasNoOpenPlan,
  ],
  handback: [
    isAgent,
    isOpen("--no-interactive TEXT"),
    isInteractive,
    inState(BEGUN, "no agent is there to go on"),
  ],
  deny: [hasQuestion, isNoDialog],
  finish: [awaitsFinish, hasStarted, inState([...UNDER_WAY, "interrupted"], "its end is settled already")],
  resume: [isInterrupted],
  attach: [isWatchable],
  terminal: [hasTerminal, inState(["running"], "it has no terminal now")],
  continue: [closed("continued")],
  retry: [closed("retried")],
  judge: [closed("judged")],
  diff: [hasBranch],
  deliver: [atRest("delivered"), hasBranch],
  merge: [hasBranch, atRest("merged")],
  land: [hasBranch],
  watch: [hasBranch],
  unwatch: [hasBranch],
  discard: [hasBranch, closed("discarded")],
} satisfies Record<string, Condition[]>;

export type Action = keyof typeof ACTIONS;

export function allows(action: Action, run: Subject): boolean {
  return whyNot(action, run) === null;
}

/** The first condition of the action that the run does not meet, or null if it meets them all. */
export function whyNot(action: Action, run: Subject): Refusal | null {
  for (const condition of ACTIONS[action]) {
    const refusal = condition(run);
    if (refusal) return refusal;
  }
  return null;
}

/** Throws a `conflict` if the action is not allowed. `label` names the run in the message. */
export function assertAllowed(action: Action, run: Subject, label = `run ${run.id}`): void {
  const refusal = whyNot(action, run);
  if (refusal) throw new WardenError("conflict", `${label} ${refusal.problem}`, refusal.nextStep);
}

/** A refusal that gives the run's state, and then what follows from it. */
export function refusalByState({ id, state }: Subject, consequence: string): Refusal {
  const verb = state === "succeeded" || state === "failed" ? "has" : "is";
  return { problem: `${verb} ${state}: ${consequence}`, nextStep: `look at it with \`warden show ${id}\`` };
}

/** The command that goes on with the work of a closed run. */
export function followUpOf({ id, command }: Pick<Run, "id" | "command">, prompt = "PROMPT"): string {
  return `warden continue ${id} ${command ? "-- COMMAND" : prompt}`;
}

function takesMessages(run: Subject): Refusal | null {
  return withWayOn(run, inState(UNDER_WAY, "no agent is there to take a message")(run));
}

function isInterrupted(run: Subject): Refusal | null {
  return withWayOn(run, inState(["interrupted"], "only an interrupted run can be resumed")(run));
}

/** Someone who wants more of a run that has stopped is told the command for that. */
function withWayOn(run: Subject, refusal: Refusal | null): Refusal | null {
  if (refusal === null) return null;
  if (run.state === "interrupted") return { ...refusal, nextStep: `go on with \`warden resume ${run.id}\`` };
  if (!isClosed(run.state) || run.started_at === null) return refusal;
  return { ...refusal, nextStep: `go on with \`${followUpOf(run)}\`` };
}

function inState(states: readonly RunState[], consequence: string): Condition {
  return (run) => (states.includes(run.state) ? null : refusalByState(run, consequence));
}

/** Closed, or an interactive agent that has ended its turn. */
function atRest(participle: string): Condition {
  return (run) => {
    if (hasEndedTurn(run)) return null;
    const { id, state, interactive, command } = run;
    if (state !== "running" || !interactive || command !== null) return closed(participle)(run);
    return {
      problem: `is in the middle of a turn: its work can be ${participle} once that has ended`,
      nextStep: `wait for that with \`warden wait ${id} --idle\``,
    };
  };
}

function closed(participle: string): Condition {
  return ({ id, state, interactive, question }) => {
    if (isClosed(state)) return null;
    const wait = question
      ? `it waits for an answer; read its question with \`warden show ${id}\``
      : `wait for it with \`warden wait ${id}\``;
    const nextStep =
      state === "interrupted"
        ? `go on with \`warden resume ${id}\`, or close it with \`warden cancel ${id}\``
        : interactive && state === "running"
          ? `end it with \`warden finish ${id}\``
          : wait;
    return { problem: `is ${state}: only a closed run can be ${participle}`, nextStep };
  };
}

function isSteerable({ id, command, harness, interactive }: Subject): Refusal | null {
  if (harness === COMMAND_HARNESS) {
    return {
      problem: "has an agent that takes no messages while it works",
      nextStep: `once it has ended, tell it more with \`warden continue ${id} TEXT\``,
    };
  }
  if (command === null || interactive) return null;
  return {
    problem: "is a plain command, which cannot be steered",
    nextStep: `stop it with \`warden cancel ${id}\`, and run it afresh`,
  };
}

function hasQuestion(run: Subject): Refusal | null {
  return run.question ? null : refusalByState(run, "it has no open question");
}

function isNoDialog({ id, question }: Subject): Refusal | null {
  if (question?.tool !== TERMINAL_DIALOG) return null;
  return {
    problem: "shows a dialog that only its terminal can answer",
    nextStep: `answer it with \`warden attach ${id}\``,
  };
}

/** Whether any rule, also one of the user's own, can be given with an approval. */
export function takesRule({ id, question }: Subject): Refusal | null {
  if (question?.rule !== undefined) return null;
  return {
    problem: "asks something that no rule can answer",
    nextStep: `answer it with \`warden approve ${id}\``,
  };
}

function offersRule({ id, question }: Subject): Refusal | null {
  if (question?.rule) return null;
  return {
    problem: "asks for something that has no short, narrow rule",
    nextStep: `give one, as in \`warden approve ${id} --always 'Bash(npm test:*)'\`, or leave out --always`,
  };
}

function isAgent({ id, command }: Subject): Refusal | null {
  if (command === null) return null;
  return {
    problem: "is a plain command, and not an agent",
    nextStep: `go to it with \`warden attach ${id}\``,
  };
}

function canHaveTerminal({ id, agent, harness, runtime }: Subject): Refusal | null {
  const nextStep = `watch it with \`warden attach ${id}\`, and tell it more with \`warden ${harness === COMMAND_HARNESS ? "continue" : "send"} ${id} TEXT\``;
  if (!TERMINAL_HARNESSES.includes(harness))
    return { problem: `has the agent ${agent}, which warden cannot run in a terminal`, nextStep };
  return runtime === "kubernetes"
    ? { problem: "is on Kubernetes, where a run has no terminal", nextStep }
    : null;
}

function isOpen(continueWith: string): Condition {
  return (run) => {
    if (!isClosed(run.state)) return null;
    const nextStep = `go on with its conversation with \`warden continue ${run.id} ${continueWith}\``;
    return { ...refusalByState(run, "its agent has ended"), nextStep };
  };
}

function isHeadless({ id, interactive }: Subject): Refusal | null {
  return interactive
    ? { problem: "has a terminal already", nextStep: `go to it with \`warden attach ${id}\`` }
    : null;
}

function isInteractive({ id, interactive }: Subject): Refusal | null {
  return interactive
    ? null
    : { problem: "is headless already", nextStep: `steer it with \`warden send ${id} TEXT\`` };
}

function hasNoOpenPlan({ id, question }: Subject): Refusal | null {
  if (question?.tool !== PLAN_QUESTION) return null;
  return {
    problem: "waits for its plan to be approved",
    nextStep: `answer first, with \`warden approve ${id}\` or \`warden deny ${id}\``,
  };
}

function awaitsFinish({ id, state, interactive }: Subject): Refusal | null {
  // The next conditions turn a closed run down, and do not suggest cancelling it.
  if (interactive || isClosed(state)) return null;
  return {
    problem: "is headless: it finishes by itself",
    nextStep: `wait for it, or stop it with \`warden cancel ${id}\``,
  };
}

function hasStarted(run: Subject): Refusal | null {
  return run.started_at === null ? refusalByState(run, "it has not started") : null;
}

function isWatchable({ id, state }: Subject): Refusal | null {
  if (!isSettled(state)) return null;
  return {
    problem: `is not running (${state}), so it has no terminal`,
    nextStep: state === "interrupted" ? `go on with \`warden resume ${id}\`` : `read \`warden logs ${id}\``,
  };
}

function hasTerminal(run: Subject): Refusal | null {
  return run.interactive ? null : refusalByState(run, "it is headless, and has no terminal");
}

function hasBranch({ git, cwd }: Subject): Refusal | null {
  if (git !== null) return null;
  return {
    problem: `has no branch: it worked directly in ${cwd}`,
    nextStep: "look at that folder; a run with --repo or --project gets a branch of its own",
  };
}
