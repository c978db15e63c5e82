import { abridge, isWardenError, WardenError } from "@warden/base";
import type { RunSpec } from "@warden/protocol";
import { amendDelivery, hasBranch, withWarnings } from "../../repos/workspaces/git-run.ts";
import type { Fleet } from "../../runs/fleet.ts";
import { resolveRun, runLabel } from "../../runs/lookup.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";
import { childrenOf, pickRun } from "../../runs/relatives.ts";
import { amend } from "../../runs/transitions.ts";
import { orderSteps } from "./order.ts";

/** A run that exists, or the index of another run of the same request. */
type Dependency = RunRecord | number;

/** Gives the new records of a request, in the same order, with their dependencies. */
export type Link = (records: RunRecord[]) => RunRecord[];

/** Finds what each `after` of a request names, and refuses an unknown name or a cycle. `parentId` is the run that asks. */
export async function planLinks(
  fleet: Fleet,
  store: RunStore,
  specs: RunSpec[],
  parentId: string | undefined,
): Promise<Link> {
  if (specs.every(({ after }) => after === undefined)) return (records) => records;
  // A run that is dispatched alone may take the name of the closed run that it comes after.
  const known = new Map<string | undefined, Dependency>(
    specs.length > 1 ? specs.map(({ name }, index) => [name, index]) : [],
  );
  const children = parentId === undefined ? null : await childrenOf(store, parentId);
  const found: Dependency[][] = [];
  for (const [index, { after = [] }] of specs.entries()) {
    const own: Dependency[] = [];
    for (const reference of [after].flat()) {
      const dependency =
        known.get(reference) ??
        (children ? findChild(children, reference, index) : await findRun(fleet, store, reference, index));
      known.set(reference, dependency);
      own.push(dependency);
    }
    found.push(own);
  }
  const order = orderSteps(
    found.map((own, index) => ({
      name: specs[index]?.name,
      after: own.filter((each) => typeof each === "number"),
    })),
  );

  return (records) => {
    const linked = [...records];
    const recordOf = (each: Dependency): RunRecord =>
      typeof each === "number" ? (linked[each] as RunRecord) : each;
    for (const index of order)
      linked[index] = comingAfter(recordOf(index), found[index]?.map(recordOf) ?? []);
    return linked;
  };
}

async function findRun(fleet: Fleet, store: RunStore, reference: string, index: number): Promise<RunRecord> {
  try {
    return await resolveRun(fleet, store, reference);
  } catch (error) {
    if (!isWardenError(error, "not_found", "bad_input")) throw error;
    throw new WardenError("bad_input", `--after: ${error.message}`, error.nextStep, { index });
  }
}

/** Others' runs are never looked at, so that no reply can tell whether one exists. */
function findChild(children: RunRecord[], reference: string, index: number): RunRecord {
  const child = pickRun(children, reference);
  if (child) return child;
  throw new WardenError(
    "forbidden",
    `--after: ${JSON.stringify(abridge(reference, 100))} names no child of this run`,
    "a child can come only after other children of the same run",
    { index },
  );
}

function comingAfter(record: RunRecord, dependencies: RunRecord[]): RunRecord {
  if (dependencies.length === 0) return record;
  const withBranch = dependencies.filter(hasBranch);
  const apart = withBranch.find(({ git }) => git.repo !== record.git?.repo);
  const why = record.git
    ? "is in another repository"
    : "is on a branch; --repo gives it a workspace with that";
  const linked = withWarnings(
    amend(record, { after: [...new Set(dependencies.map(({ id }) => id))] }),
    apart ? [`it waits for ${runLabel(apart)} but does not get its work, which ${why}`] : [],
  );

  // Unless it names a base, it is for the same target as the work that it builds on, whatever is checked out by now.
  const first = withBranch.find(({ git }) => git.repo === record.git?.repo);
  const { base, include_dirty } = record.internal.asked.options;
  if (!first || !record.git || base !== undefined || include_dirty) return linked;
  if (first.git.base_branch === record.git.base_branch) return linked;
  return amend(amendDelivery(linked, { followsRemote: first.internal.delivery.followsRemote }), {
    git: { ...record.git, base: first.git.base, base_branch: first.git.base_branch },
  });
}
