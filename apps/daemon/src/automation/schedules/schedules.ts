import { randomUUID } from "node:crypto";
import { WardenError } from "@warden/base";
import type { NewSchedule, Schedule } from "@warden/protocol";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { NamedDocuments } from "../../runs/store/named-documents.ts";
import type { SavedEnvironments } from "../../secrets/saved-environments.ts";
import type { ScheduleController } from "./controller.ts";
import type { ScheduledRuns } from "./firing.ts";
import { revise, type ScheduleRecord } from "./record.ts";
import { checkWhen } from "./timing.ts";

interface ScheduleServices {
  documents: NamedDocuments<ScheduleRecord>;
  secrets: SavedEnvironments;
  fleet: Fleet;
  runs: ScheduledRuns;
  controller: ScheduleController;
  loop: { start(): void; stop(): void; look(): Promise<void> };
  now(): number;
}

/** What an operator can do with schedules. */
export class Schedules {
  readonly loop: ScheduleServices["loop"];
  readonly stuck: ScheduleController["stuck"];

  constructor(private readonly services: ScheduleServices) {
    this.loop = services.loop;
    this.stuck = services.controller.stuck;
  }

  records(): ScheduleRecord[] {
    return this.services.documents.all();
  }

  list(): Promise<Schedule[]> {
    return Promise.all(this.records().map((record) => this.view(record)));
  }

  get(name: string): Promise<Schedule> {
    return this.view(this.services.documents.require(name));
  }

  /** Its runs carry this, so a later schedule of the same name does not inherit them. */
  idOf(name: string): string {
    return this.services.documents.require(name).internal.id;
  }

  add(asked: NewSchedule): Promise<Schedule> {
    const { documents, runs, now } = this.services;
    const { name, overlap, catch_up } = asked;
    return documents.withLock(name, async () => {
      documents.refuseTaken(name);
      const askedAt = now();
      const when = await checkWhen(asked, askedAt);
      const id = randomUUID();
      const caller = asked.caller ? { cwd: asked.caller.cwd, umask: asked.caller.umask } : null;
      const { run, spec, hasSecrets } = await runs.adopt(id, asked.run, caller);
      const internal = { id, spec, hasSecrets, caller, through: askedAt, runs: 0, lastRunId: null };
      const state = { paused: false, last: null, skips: 0, created_at: new Date(askedAt).toISOString() };
      await documents.put(name, { name, ...when, overlap, catch_up, run, ...state, internal });
      return this.get(name);
    });
  }

  remove(name: string): Promise<Schedule> {
    return this.withRecord(name, async (record) => {
      await this.services.documents.remove(name);
      await this.services.secrets.remove(record.internal.id);
      return { ...(await this.view(record)), next_at: null };
    });
  }

  /** The ticks of a pause are never made up for. */
  setPaused(name: string, paused: boolean): Promise<Schedule> {
    return this.withRecord(name, async (record) => {
      const through = Math.max(record.internal.through, this.services.now());
      if (record.paused !== paused)
        await this.services.documents.put(name, revise(record, { paused, skips: 0 }, { through }));
      return this.get(name);
    });
  }

  /** This is no tick, so neither a pause nor an active run holds it back. */
  fire(name: string, actor: string): Promise<RunRecord> {
    return this.withRecord(name, async (record) => {
      const run = await this.services.runs.makeNow(record, actor);
      await this.services.documents.put(name, await this.services.runs.withLatest(record));
      return run;
    });
  }

  refuseIfAnyNames(project: string): void {
    const user = this.records().find(({ internal }) => internal.spec.project === project);
    if (!user) return;
    throw new WardenError(
      "conflict",
      `the schedule "${user.name}" makes runs of the project "${project}"`,
      `remove it first with \`warden schedule rm ${user.name}\``,
    );
  }

  private withRecord<Result>(
    name: string,
    work: (record: ScheduleRecord) => Promise<Result>,
  ): Promise<Result> {
    const { documents, runs } = this.services;
    return documents.withLock(name, async () => work(await runs.withLatest(documents.require(name))));
  }

  private async view(record: ScheduleRecord): Promise<Schedule> {
    const { internal, ...shown } = record;
    const next = await this.services.controller.nextTickOf(record);
    const run = internal.lastRunId === null ? null : await this.services.fleet.find(internal.lastRunId);
    return {
      ...shown,
      next_at: next === null ? null : new Date(next).toISOString(),
      last_run: run && { id: run.id, state: run.state, reason: run.reason },
    };
  }
}
