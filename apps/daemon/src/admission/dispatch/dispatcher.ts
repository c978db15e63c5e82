import { createHash } from "node:crypto";
import { inTurns } from "@warden/async";
import { toWardenError, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { removeFolder } from "@warden/files";
import type { Caller, Run, RunSpec } from "@warden/protocol";
import { runFolder } from "@warden/run-folder";
import type { Changes } from "../../changes/changes.ts";
import type { Repositories } from "../../repos/workspaces/repositories.ts";
import { allRuns } from "../../runs/all-runs.ts";
import type { Fleet } from "../../runs/fleet.ts";
import { INDEX } from "../../runs/indexes.ts";
import type { Firing, Idempotency, RunRecord, RunStore } from "../../runs/record.ts";
import type { SavedEnvironments } from "../../secrets/saved-environments.ts";
import { keepAttachments } from "../attachments/keep-attachments.ts";
import { withShares } from "../children/cap-shares.ts";
import type { ChildPlannerFor } from "../children/child-planner.ts";
import type { Families } from "../children/families.ts";
import { planLinks } from "../dependencies/link.ts";
import { withIssues } from "../issues/plan-issue.ts";
import type { IssueTask } from "../issues/task.ts";
import type { FollowUp } from "../planning/follow-up.ts";
import { newRecord, type Plan } from "../planning/new-record.ts";
import { withFallbacks } from "../planning/plan-fallbacks.ts";
import type { Planner, PlannerFor } from "../planning/planner.ts";
import { vetPushes } from "./vet-pushes.ts";

export interface DispatchRequest extends Pick<Run, "trigger" | "actor"> {
  specs: RunSpec[];
  caller: Caller | undefined;
  idempotencyKey: string | undefined;
  /** The record of a controller that asks. Its keys are its own, and each stands for one run whatever is asked with it. */
  owner?: string;
  firing?: Firing;
  followUp?: FollowUp;
  /** The issue of its one spec, as it was read when its label was found. */
  issueTask?: IssueTask;
  /** The run that asks, if one does. */
  parentId?: string;
  /** Everything is checked, and the records are given back without being stored. */
  isTrial?: boolean;
}

/** Accepts runs: all of a request or none, and on disk before the reply. */
export class Dispatcher {
  private readonly keysInUse = new Map<string, Promise<unknown>>();
  private counter = 0;

  constructor(
    private readonly dataDir: DataDir,
    private readonly fleet: Fleet,
    private readonly store: RunStore,
    private readonly changes: Changes,
    private readonly repositories: Repositories,
    private readonly families: Families,
    private readonly environments: SavedEnvironments,
    private readonly plannerFor: PlannerFor,
    private readonly childPlannerFor: ChildPlannerFor,
    private readonly maxOpenRuns: number,
  ) {}

  async dispatch(request: DispatchRequest): Promise<RunRecord[]> {
    if (request.idempotencyKey === undefined) return this.accept(request, null);
    // The values of variables are left out, because a short secret could be guessed from its hash.
    const asked = request.specs.map((spec) => ({ ...spec, env: Object.keys(spec.env ?? {}).sort() }));
    // The key includes the calling run, or one run could fetch another's child by guessing its key.
    const key = keyOf(request.owner ?? request.parentId, request.idempotencyKey);
    const idempotency = { key, request: hash(JSON.stringify(asked)) };
    while (this.keysInUse.has(idempotency.key)) await this.keysInUse.get(idempotency.key);

    const result = this.acceptOnce(request, idempotency);
    const release = (): boolean => this.keysInUse.delete(idempotency.key);
    this.keysInUse.set(idempotency.key, result.then(release, release));
    return result;
  }

  /** Checks the options of runs that are to be dispatched later, and makes none. */
  plan(specs: RunSpec[], caller: Caller | undefined, trigger: Run["trigger"]): Promise<Plan[]> {
    return planAll(withIssues(this.plannerFor(caller, trigger), this.repositories), specs);
  }

  /** The run that a controller has started under this key, if it has. */
  async findStarted(owner: string, step: string): Promise<RunRecord | null> {
    const query = { scope: "all", by: INDEX.idempotencyKey(keyOf(owner, step)) } as const;
    for await (const record of allRuns(this.store, query)) return record;
    return null;
  }

  private async acceptOnce(request: DispatchRequest, idempotency: Idempotency): Promise<RunRecord[]> {
    const earlier: RunRecord[] = [];
    const query = { scope: "all", by: INDEX.idempotencyKey(idempotency.key) } as const;
    for await (const record of allRuns(this.store, query)) earlier.push(record);
    const [first] = earlier;
    if (!first) return this.accept(request, idempotency);
    // What a controller asks for may have changed since its first try, as when its own run has taken the name.
    if (request.owner !== undefined || first.internal.idempotency?.request === idempotency.request)
      return earlier;
    throw new WardenError(
      "conflict",
      `that Idempotency-Key was used for a different request, which made run ${first.id}`,
      "use a new key for each new request",
    );
  }

  private async accept(request: DispatchRequest, idempotency: Idempotency | null): Promise<RunRecord[]> {
    const { specs, caller, trigger, followUp, parentId } = request;
    const { families, environments, fleet, maxOpenRuns } = this;
    if (fleet.size + specs.length > maxOpenRuns) {
      throw new WardenError(
        "too_many",
        `at most ${maxOpenRuns} runs may be open, and this would make ${fleet.size + specs.length}`,
        "wait for some to close, cancel some, or raise max_open_runs in config.yaml",
      );
    }
    if (parentId === undefined) {
      const planner = withFallbacks(this.plannerFor(caller, trigger, followUp));
      return this.add(request, withIssues(planner, this.repositories, request.issueTask), idempotency);
    }
    return families.adopt(parentId, specs.length, (parent, leftUsd) => {
      const ofParent = {
        env: environments.read(parentId) ?? {},
        given: environments.readGiven(parentId) ?? {},
      };
      const planner = withFallbacks(this.childPlannerFor(parent, ofParent, request));
      const capped = leftUsd === null ? specs : withShares(specs, leftUsd);
      return this.add({ ...request, specs: capped }, planner, idempotency);
    });
  }

  private async add(
    request: DispatchRequest,
    planner: Planner,
    idempotency: Idempotency | null,
  ): Promise<RunRecord[]> {
    const { fleet, environments, changes, repositories } = this;
    const link = await planLinks(fleet, this.store, request.specs, request.parentId);
    const plans = await planAll(planner, request.specs);
    this.refuseTakenNames(request);

    const time = new Date().toISOString();
    const { trigger, actor, firing } = request;
    const unlinked = plans.map((plan) => {
      const position = `${time}${(this.counter++).toString(36).padStart(6, "0")}`;
      return newRecord(plan, { trigger, actor, firing, idempotency, time, position });
    });
    const runs = link(unlinked).map((record, index) => {
      const {
        env,
        given,
        withoutAgent,
        attachments,
        fallbacks: planned,
      } = plans[index] as (typeof plans)[number];
      const fallbacks = planned?.map((each) => ("plan" in each ? each.plan : { env: {} }));
      return { id: record.id, env, given, withoutAgent, attachments, fallbacks, record };
    });
    const joined = await changes.withRuns(runs.map(({ record }) => record));
    const records = await vetPushes(repositories, runs, joined);
    if (request.isTrial) return records;
    try {
      await environments.save(runs);
      await keepAttachments(this.dataDir, runs);
      await changes.admit([...joined.values()]);
      await fleet.add(records);
    } catch (error) {
      for (const { id, attachments, fallbacks } of runs) {
        environments.remove(id, fallbacks?.length);
        if (attachments.length > 0) await removeFolder(runFolder(this.dataDir.runs, id).dir);
      }
      // The store has the last word on names, when two requests race for one.
      this.refuseTakenNames(request);
      throw error;
    }
    return records;
  }

  private refuseTakenNames({ specs, parentId }: DispatchRequest): void {
    if (specs.every(({ name }) => name === undefined)) return;
    const describe = (id: string): string => (parentId === undefined ? `the open run ${id}` : "an open run");
    const holders = new Map(this.fleet.all().map(({ name, id }) => [name, describe(id)]));
    for (const [index, { name }] of specs.entries()) {
      if (name === undefined) continue;
      const holder = holders.get(name);
      if (holder) {
        const what = `the name ${JSON.stringify(name)} is taken by ${holder}`;
        throw new WardenError(
          "conflict",
          what,
          "choose another name; one is free again when its run closes",
          { index },
        );
      }
      holders.set(name, "an earlier run of this batch");
    }
  }
}

async function planAll(plan: Planner, specs: RunSpec[]): Promise<Awaited<ReturnType<Planner>>[]> {
  const plans = [];
  for await (const [index, spec] of inTurns(specs.entries())) {
    try {
      plans.push(await plan(spec));
    } catch (error) {
      const { code, message, nextStep } = toWardenError(error);
      throw new WardenError(code, message, nextStep, { cause: error, index });
    }
  }
  return plans;
}

function keyOf(owner: string | undefined, key: string): string {
  return hash(JSON.stringify([owner, key]));
}

function hash(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}
