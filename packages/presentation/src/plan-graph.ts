import type { Run } from "@warden/protocol";

const PLAN_TAG = /^plan-[0-9a-f]{8}$/;

export interface PlanStep {
  /** The latest try of the step. */
  run: Run;
  /** The ids of the listed runs that it waits on. */
  after: string[];
  /** The length of the longest chain of steps before it. */
  depth: number;
}

export interface Plan {
  /** The id of its oldest run. */
  key: string;
  /** The tag that its runs were dispatched with, if they came from one task file. */
  tag: string | null;
  /** Each comes after all those that it waits on. */
  steps: PlanStep[];
}

/** Groups the runs that were dispatched as one plan, or that wait on each other. The newest plan is first. */
export function plansOf(runs: Run[]): Plan[] {
  const retries = new Map(runs.flatMap((run) => (run.retried_from ? [[run.retried_from, run.id]] : [])));
  const latestTry = (id: string): string => {
    const retry = retries.get(id);
    return retry === undefined ? id : latestTry(retry);
  };
  const steps = new Map<string, PlanStep>();
  for (const run of [...runs].sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at))) {
    if (!retries.has(run.id) && run.continued_from === null) steps.set(run.id, { run, after: [], depth: 0 });
  }
  for (const step of steps.values())
    step.after = [...new Set(step.run.after.map(latestTry))].filter((id) => steps.has(id));
  setDepths(steps);
  return connectedGroups(steps)
    .filter((group) => group.length > 1)
    .map((group) => ({
      key: group[0]?.run.id ?? "",
      tag: group.map(({ run }) => planTagOf(run)).find((tag) => tag !== null) ?? null,
      steps: [...group].sort((a, b) => a.depth - b.depth),
    }))
    .reverse();
}

export function planTagOf({ tags }: Run): string | null {
  return tags.find((tag) => PLAN_TAG.test(tag)) ?? null;
}

/** It goes layer by layer, since a chain can be longer than the call stack is deep. */
function setDepths(steps: Map<string, PlanStep>): void {
  const followers = new Map([...steps.keys()].map((id): [string, PlanStep[]] => [id, []]));
  const unplaced = new Map<PlanStep, number>();
  for (const step of steps.values()) {
    unplaced.set(step, step.after.length);
    for (const id of step.after) followers.get(id)?.push(step);
  }
  const placed = [...steps.values()].filter(({ after }) => after.length === 0);
  for (const { run, depth } of placed) {
    for (const follower of followers.get(run.id) ?? []) {
      follower.depth = Math.max(follower.depth, depth + 1);
      const left = (unplaced.get(follower) ?? 0) - 1;
      unplaced.set(follower, left);
      if (left === 0) placed.push(follower);
    }
  }
}

/** Two steps are connected by a wait, or by a plan's tag. Each group keeps the order of `steps`. */
function connectedGroups(steps: Map<string, PlanStep>): PlanStep[][] {
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => {
    let root = id;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) root = parent;
    return root;
  };
  for (const { run, after } of steps.values()) {
    const tag = planTagOf(run);
    for (const other of tag === null ? after : [tag, ...after]) {
      if (rootOf(run.id) !== rootOf(other)) parents.set(rootOf(run.id), rootOf(other));
    }
  }
  const groups = new Map<string, PlanStep[]>();
  for (const step of steps.values()) {
    const root = rootOf(step.run.id);
    if (!groups.get(root)?.push(step)) groups.set(root, [step]);
  }
  return [...groups.values()];
}
