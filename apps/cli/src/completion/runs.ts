import { type Action, allows, statusOf, taskOf } from "@warden/presentation";
import { isClosed, type Run } from "@warden/protocol";
import { latestRuns, type Offer, type Question } from "./names.ts";

interface Candidate {
  id: string;
  name: string | null;
  about: string;
  suits: boolean;
}

type Suits = (run: Run) => boolean;

/** The commands that are named after an action. */
const ACTING: Action[] = [
  "cancel",
  "attach",
  "send",
  "approve",
  "deny",
  "takeover",
  "handback",
  "finish",
  "resume",
  "continue",
  "retry",
  "judge",
  "diff",
  "deliver",
  "merge",
  "land",
  "watch",
  "unwatch",
  "discard",
];

/** The runs that are offered for a command. A command that is not here is offered every run. */
export const SUITS: Record<string, Suits> = {
  // These two accept other runs as well, but have nothing to do for them.
  wait: ({ state }) => !isClosed(state),
  files: ({ state, git }) => isClosed(state) && git !== null,
  compare: (run) => allows("diff", run),
  ...Object.fromEntries(ACTING.map((action): [Action, Suits] => [action, (run) => allows(action, run)])),
};

/** Each run that fits what was typed: by its name where that would reach it, and otherwise by its id. */
export async function offerRuns(question: Question): Promise<Offer[]> {
  const { place, typed } = question;
  const runs = await (place.command.parent?.name() === "rescue" ? fromFolders : fromDaemon)(question);
  const holders = new Map(runs.toReversed().map(({ id, name }) => [name, id]));
  const offers: Offer[] = [];
  const idsOfNamed: Offer[] = [];
  for (const { id, name, about, suits } of runs) {
    const ownName = holders.get(name) === id ? name : null;
    if (!suits || place.operands.some((given) => given === id || given === ownName)) continue;
    const byId = { word: id, about: name === null ? about : `${name}: ${about}` };
    if (ownName === null || (ownName.startsWith("-") && !place.isAfterDashes)) {
      if (id.startsWith(typed) || (typed.startsWith("-") && ownName?.startsWith(typed))) offers.push(byId);
    } else if (ownName.startsWith(typed)) offers.push({ word: ownName, about, id });
    else if (id.startsWith(typed)) idsOfNamed.push(byId);
  }
  return offers.length > 0 ? offers : idsOfNamed;
}

async function fromDaemon(question: Question): Promise<Candidate[]> {
  const suits = SUITS[question.place.command.name()];
  return (await latestRuns(question)).map((run) => ({
    id: run.id,
    name: run.name,
    about: `${statusOf(run)}: ${taskOf(run).slice(0, 200)}`,
    suits: suits?.(run) ?? true,
  }));
}

/** `rescue` is for when the daemon cannot be asked. */
async function fromFolders({ context, place }: Question): Promise<Candidate[]> {
  const { rescueOf } = await import("../rescue/actions.ts");
  return (await rescueOf(context.dataDir).list()).map(({ id, name, alive }) => ({
    id,
    name,
    about: alive ? "alive" : "not running",
    suits: alive === true || place.command.name() !== "kill",
  }));
}
