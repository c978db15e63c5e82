import { badInput, publicRepo } from "@warden/base";
import type { Caller, PlanSpec, Run, RunSpec } from "@warden/protocol";
import type { Dispatcher } from "../../admission/dispatch/dispatcher.ts";
import type { Plan } from "../../admission/planning/new-record.ts";
import { openNames, planTag } from "../../admission/plans/dispatch-plan.ts";
import { byLine, type Expansion, expandPlan, isPlan } from "../../admission/plans/expand-plan.ts";
import type { Fleet } from "../../runs/fleet.ts";
import { INDEX } from "../../runs/indexes.ts";
import type { Firing, RunRecord, RunStore } from "../../runs/record.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import type { SavedEnvironments } from "../../secrets/saved-environments.ts";
import type { RunRequest } from "../controller.ts";
import { withFreeNames } from "./free-names.ts";
import { type FiredRun, type ScheduleRecord, withRun } from "./record.ts";

type Internal = ScheduleRecord["internal"];

interface FiringServices {
  self: DaemonUser;
  store: RunStore;
  fleet: Fleet;
  dispatcher: Pick<Dispatcher, "dispatch" | "plan">;
  secrets: SavedEnvironments;
}

/** The runs of schedules: making one, and finding those that were made. */
export class ScheduledRuns {
  constructor(private readonly services: FiringServices) {}

  /** Refuses now what a dispatch would refuse later. Returns what the schedule may store of the run. */
  async adopt(
    id: string,
    given: PlanSpec,
    caller: Internal["caller"],
  ): Promise<Pick<ScheduleRecord, "run"> & Pick<Internal, "spec" | "hasSecrets">> {
    const { dispatcher, secrets } = this.services;
    const { specs, lines } = await this.expand(given, id);
    const plans = await byLine(lines, () => dispatcher.plan(specs, this.callerFor(caller), "schedule"));
    const { project, agent, place, work } = plans[0] as Plan;
    const { env = {}, ...rest } = given;
    const spec: PlanSpec = { ...rest, repo: given.repo && publicRepo(given.repo) };
    const env_names = Object.keys(env);
    const hasSecrets = env_names.length > 0 || spec.repo !== given.repo;
    if (hasSecrets) await secrets.save([{ id, env: { fields: JSON.stringify({ env, repo: given.repo }) } }]);
    const task = { prompt: given.tasks ?? work.prompt, command: work.command };
    const where = { project: project?.name ?? null, repo: spec.repo ?? null, cwd: place.cwd };
    return {
      spec,
      hasSecrets,
      run: { ...task, agent: given.agents?.join(",") ?? agent.name, ...where, env_names },
    };
  }

  async requestFor(
    record: ScheduleRecord,
    firing: Omit<Firing, "scheduleId">,
    actor: Run["actor"],
  ): Promise<RunRequest> {
    const { id: scheduleId, caller } = record.internal;
    const { specs } = await this.expand(this.specOf(record), `${scheduleId}:${firing.number}`);
    return {
      specs: withFreeNames(specs, openNames(this.services.fleet), firing.number),
      caller: this.callerFor(caller),
      trigger: "schedule",
      actor,
      firing: { scheduleId, ...firing },
    };
  }

  /** Makes a run that someone asked for, and that belongs to no tick. */
  async makeNow(record: ScheduleRecord, actor: Run["actor"]): Promise<RunRecord> {
    const request = await this.requestFor(record, { number: record.internal.runs + 1, tick: null }, actor);
    const [run] = await this.services.dispatcher.dispatch({ ...request, idempotencyKey: undefined });
    return run as RunRecord;
  }

  async latest({ internal }: ScheduleRecord): Promise<FiredRun | null> {
    const run = await this.newest(INDEX.schedule(internal.id));
    const firing = run?.internal.firing;
    return firing
      ? { id: run.id, createdAt: run.created_at, number: firing.number, tick: firing.tick }
      : null;
  }

  /** The record, with any run that a crash kept it from hearing of. */
  async withLatest(record: ScheduleRecord): Promise<ScheduleRecord> {
    return withRun(record, await this.latest(record));
  }

  /** It goes by the tick in the run's record, since the runs of format 1 have no idempotency key. */
  async hasFired({ internal }: ScheduleRecord, tick: number): Promise<boolean> {
    return (await this.newest(INDEX.tick(internal.id, tick))) !== undefined;
  }

  /** An interrupted run waits for an operator, and holds nothing up. */
  active({ internal: { id } }: ScheduleRecord): RunRecord | undefined {
    return this.services.fleet
      .all()
      .find(({ state, internal }) => internal.firing?.scheduleId === id && state !== "interrupted");
  }

  private async newest(by: string): Promise<RunRecord | undefined> {
    return (await this.services.store.listRuns({ scope: "all", by, order: "descending", limit: 1 }))
      .entries[0]?.value;
  }

  /** Each firing of a plan has a tag of its own. Its tasks may name only each other, since other runs come and go. */
  private async expand(spec: PlanSpec, seed: string): Promise<Expansion> {
    return isPlan(spec) ? expandPlan(spec, planTag(seed), []) : { specs: [spec], lines: [] };
  }

  private specOf({ name, internal: { id, spec, hasSecrets } }: ScheduleRecord): PlanSpec {
    const fields = hasSecrets ? this.services.secrets.read(id)?.fields : "{}";
    if (fields !== undefined) return { ...spec, ...(JSON.parse(fields) as RunSpec) };
    throw badInput(
      `the saved variables and credential of the schedule "${name}" are gone`,
      "remove it and add it again",
    );
  }

  private callerFor(caller: Internal["caller"]): Caller | undefined {
    return caller ? { ...caller, env: this.services.self.env } : undefined;
  }
}
