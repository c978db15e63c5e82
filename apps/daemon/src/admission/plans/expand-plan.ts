import { badInput, toWardenError, WardenError } from "@warden/base";
import { LIMITS, type PlanSpec, type RunSpec } from "@warden/protocol";
import { orderSteps } from "../dependencies/order.ts";

/** The runs that one request stands for. */
export interface Expansion {
  specs: RunSpec[];
  /** The line of each in the task file, if there is one. */
  lines: number[];
}

export function isPlan({ tasks, agents }: PlanSpec): boolean {
  return tasks !== undefined || agents !== undefined;
}

/** One run for each task or agent, each with `tag`. A task may come after a run that has one of the `openNames`. */
export async function expandPlan(plan: PlanSpec, tag: string, openNames: string[]): Promise<Expansion> {
  const { tasks, agents, ...options } = plan;
  const shared = { ...options, tags: [...(options.tags ?? []), tag] };
  if (tasks !== undefined && agents === undefined) return forTasks(tasks, shared, openNames);
  if (agents !== undefined && tasks === undefined) return { specs: forAgents(agents, shared), lines: [] };
  throw badInput("a plan takes either --tasks or --agents", "give one of the two");
}

/** Has an error that is about one run of a task file name that run's line. */
export async function byLine<Result>(lines: number[], work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const { code, message, nextStep, index } = toWardenError(error);
    const line = lines[index ?? -1];
    if (line === undefined) throw error;
    throw new WardenError(code, `line ${line}: ${message}`, nextStep, { cause: error, index });
  }
}

async function forTasks(text: string, shared: RunSpec, openNames: string[]): Promise<Expansion> {
  if ((shared.prompt ?? shared.command ?? shared.issue ?? shared.name) !== undefined) {
    throw badInput(
      "--tasks takes its prompts and names from the file",
      "leave out the other task or --name; text before the file's first task goes to every agent",
    );
  }
  // The Markdown library is loaded only here, so that it adds nothing to the daemon's start.
  const { readTasks } = await import("./read-tasks.ts");
  const tasks = readTasks(text, openNames);
  refuseTooLarge(tasks.map(({ prompt }) => prompt));
  const lines = tasks.map(({ line }) => line);
  // A schedule must refuse a cycle when it is added, which is long before any dispatch would.
  const indexes = new Map(tasks.map(({ name }, index) => [name, index]));
  const steps = tasks.map(({ name, after }) => ({
    name,
    after: after.flatMap((each) => indexes.get(each) ?? []),
  }));
  await byLine(lines, () => orderSteps(steps));

  const specs = tasks.map(({ name, prompt, after: own }) => {
    const after = [shared.after ?? [], own].flat();
    return { ...shared, name, prompt, after: after.length > 0 ? after : undefined };
  });
  return { specs, lines };
}

function forAgents(agents: string[], shared: RunSpec): RunSpec[] {
  if (shared.agent !== undefined)
    throw badInput("--agents takes the place of --agent", "give one of the two");
  if (shared.land)
    throw badInput(
      "--land would merge every agent's answer",
      "leave it out, and `warden land` the one that you choose",
    );
  refuseTooLarge(agents.map(() => shared.prompt ?? ""));
  return agents.map((agent, index) => {
    const suffix = agents.indexOf(agent) === agents.lastIndexOf(agent) ? agent : `${agent}-${index + 1}`;
    // A project's setting must not land them all either.
    return { ...shared, agent, land: false, name: shared.name && `${shared.name}-${suffix}` };
  });
}

/** A plan repeats its text for each run, and may come to no more than a batch could hold. */
function refuseTooLarge(prompts: string[]): void {
  const characters = prompts.reduce((total, { length }) => total + length, 0);
  if (prompts.length <= LIMITS.batchRuns && characters <= LIMITS.bodyBytes) return;
  throw new WardenError(
    "too_large",
    `a plan has at most ${LIMITS.batchRuns} runs, whose prompts have at most ${LIMITS.bodyBytes} characters together`,
    "split it, or leave the long part in a file and tell the agents its path",
  );
}
