import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { badInput, toWardenError } from "@warden/base";
import { PRIVATE_FOLDER } from "@warden/files";
import { withLock } from "@warden/git";
import type { ProcessTable } from "@warden/processes";
import { isClosed, type ReplyOf, runIdOf, type VisitBody, type VisitOutcome } from "@warden/protocol";
import { isSwapped, visitMarkOf } from "@warden/run-folder";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import type { Ports } from "../../admission/queue/ports.ts";
import { openChange } from "../../changes/open-change.ts";
import { type GitRun, hasBranch, requireSaved, withWarnings } from "../../repos/workspaces/git-run.ts";
import { progressOf } from "../../runs/check-progress.ts";
import type { RunRecord } from "../../runs/record.ts";
import { chooseWayIn } from "./choose-way-in.ts";
import { clearAway, closePlace, isOver } from "./leave.ts";
import { makeWorkspace } from "./make-workspace.ts";
import { asAttempt, directoryOf, folderOf, loadPlaces, type Place, storePlace, type Visit } from "./place.ts";
import { prepareVisit, type VisitServices } from "./prepare-visit.ts";

type Reply = ReplyOf<"beginVisit">;

const RETRY_MS = 60_000;
const NOTHING: VisitOutcome = { saved: null, warnings: [] };
const SHARED: VisitOutcome = {
  saved: null,
  warnings: [
    "a command, a shell or an editor is still in that workspace, so any changes are saved when it has left",
  ],
};

/**
 * Holds workspaces for the people who are in them, and saves what they changed once the last has left. A visit's processes are
 * its caller's, so it needs no daemon while it lasts.
 */
export class Visits {
  private readonly places = new Map<string, Place>();
  /** A sweep may save a place before its caller asks what came of it. */
  private readonly outcomes = new LRUCache<string, VisitOutcome>({ max: 100 });
  /** For each place that could not be saved: whether it is worth trying again. */
  private readonly isDue = new Map<string, () => boolean>();
  private sweeping: Promise<void> | null = null;
  private isStopped = false;

  constructor(
    private readonly services: VisitServices,
    private readonly ports: Ports,
    private readonly table: ProcessTable,
    private readonly log: Logger,
  ) {
    for (const place of loadPlaces(services.delivery.dataDir)) this.hold(place);
  }

  get isIdle(): boolean {
    return this.places.size === 0;
  }

  /** Whether a workspace or a container that is named by this id is in use for visits. */
  holds(id: string): boolean {
    return this.places.has(id) || [...this.places.values()].some(({ runId, made }) => !made && runId === id);
  }

  begin(named: RunRecord, body: VisitBody): Promise<Reply> {
    if ((body.kind === "shell") !== (body.command === undefined))
      throw badInput('a shell has no "command", and the other kinds need one', "correct the request");
    return withLock(lockOf(named), async () => {
      const { delivery, runtimes } = this.services;
      const runs = hasBranch(named)
        ? await delivery.changes.runsOf(await delivery.changes.of(named))
        : [named];
      // What a sandbox wrote is run only in a sandbox.
      const model = runs.findLast(({ sandboxed }) => sandboxed) ?? runs.at(-1) ?? named;
      const open = runs.map(({ id }) => delivery.fleet.get(id)).find(Boolean);
      const run = open ?? (isClosed(model.state) ? model : ((await delivery.fleet.find(model.id)) ?? model));
      const way = chooseWayIn(run, runtimes.of(run), body.kind);
      if (typeof way === "object") return { visit: null, waiting_for: way.waitingFor };
      return way === "new workspace" && hasBranch(run) ? this.inNew(run, body) : this.inOwn(run, body);
    });
  }

  async end(visitId: string): Promise<VisitOutcome> {
    const [id = "", number] = visitId.split("-");
    const place = this.places.get(id);
    const visit = place?.visits.find((each) => String(each.number) === number);
    // Whoever says that they have finished editing says so for the editors that they opened earlier too.
    const isEnding = (each: Visit): boolean => each === visit || (each.isEditor && visit?.isEditor === true);
    this.isDue.delete(id);
    if (place) await this.settle(place, isEnding);
    const isShared = place && place.visits.length > 0 && !this.services.delivery.fleet.get(place.runId);
    return this.outcomes.get(id) ?? (isShared ? SHARED : NOTHING);
  }

  /** Ends the visits whose callers went without a word, and saves the places that have none left. */
  sweep(): void {
    if (this.isIdle || this.isStopped) return;
    this.sweeping ??= Promise.allSettled([...this.places.values()].map((place) => this.settle(place))).then(
      () => {
        this.sweeping = null;
      },
    );
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.sweeping;
  }

  /** Nothing is awaited between the look at the run's state and the mark, so its workspace cannot go in between. */
  private async inOwn(run: RunRecord, body: VisitBody): Promise<Reply> {
    const { dataDir, environments } = this.services.delivery;
    const access = { env: environments.read(run.id) ?? body.caller.env, umask: run.internal.umask };
    const place =
      [...this.places.values()].find(({ runId, made }) => runId === run.id && !made) ??
      this.hold({ id: newId(), runId: run.id, made: null, port: run.port, access, visits: [], count: 0 });
    await storePlace(dataDir, place);
    const mayBeChecking = run.state === "running" && run.internal.check && progressOf(run).stage !== "done";
    if (mayBeChecking && isSwapped(directoryOf(dataDir, place)))
      return { visit: null, waiting_for: "its check to end" };
    return this.admit(place, run, body, []);
  }

  private async inNew(run: GitRun, body: VisitBody): Promise<Reply> {
    const { delivery } = this.services;
    const access = delivery.repositories.accessOf(body.caller);
    const open = await openChange(delivery, run, access);
    open.runs.forEach(requireSaved);
    const isForHost = run.sandboxed && body.kind === "editor";
    const shared = [...this.places.values()].find(
      ({ runId, made, visits }) =>
        runId === run.id &&
        visits.length > 0 &&
        made?.start === open.tip.head &&
        made.isForHost === isForHost,
    );
    if (shared) {
      const isSettingUp =
        run.internal.delivery.setup &&
        shared.visits.some(({ isEditor }) => !isEditor) &&
        !fs.existsSync(folderOf(delivery.dataDir, shared).setupDone);
      return isSettingUp
        ? { visit: null, waiting_for: "its set-up command" }
        : this.admit(shared, run, body, []);
    }

    const id = newId();
    const made = { start: null, copied: [], isForHost };
    const port = this.ports.take(id, run.port);
    const place = this.hold({ id, runId: run.id, made, port, access, visits: [], count: 0 });
    await storePlace(delivery.dataDir, place);
    const { start, copied, warnings } = await makeWorkspace(delivery, place, run, open);
    place.made = { start, copied, isForHost };
    return this.admit(place, run, body, warnings);
  }

  private async admit(place: Place, run: RunRecord, body: VisitBody, warnings: string[]): Promise<Reply> {
    const { delivery, runner } = this.services;
    const { dataDir } = delivery;
    const number = ++place.count;
    const attempt = asAttempt(dataDir, place, { number });
    await prepareVisit(this.services, { ...body, place, run, attempt });
    place.visits.push({ number, isEditor: body.kind === "editor", since: Date.now() });
    this.outcomes.delete(place.id);
    await storePlace(dataDir, place);
    const visit = {
      id: `${place.id}-${number}`,
      run_id: run.id,
      argv: [...runner, attempt.folder.dir],
      workspace: run.git ? directoryOf(dataDir, place) : run.cwd,
      is_new: place.made !== null,
      warnings,
    };
    return { visit, waiting_for: null };
  }

  private hold(place: Place): Place {
    const { dataDir } = this.services.delivery;
    this.places.set(place.id, place);
    if (place.port !== undefined) this.ports.hold(place.id, place.port);
    fs.mkdirSync(dataDir.workspaces, { recursive: true, mode: PRIVATE_FOLDER });
    if (!place.made) fs.closeSync(fs.openSync(visitMarkOf(directoryOf(dataDir, place)), "a"));
    return place;
  }

  /** `isEnding` names the visits that are known to be over, unless their processes show otherwise. */
  private async settle(place: Place, isEnding: (visit: Visit) => boolean = () => false): Promise<void> {
    const { dataDir, fleet } = this.services.delivery;
    const run = await fleet.find(place.runId);
    if (!run || this.isDue.get(place.id)?.() === false) return;
    await withLock(lockOf(run), async () => {
      if (!this.places.has(place.id)) return;
      try {
        for (const visit of place.visits)
          if (await isOver(dataDir, this.table, place, visit, isEnding(visit)))
            await clearAway(this.services, place, run, visit);
        if (place.visits.length === 0) await this.close(place);
      } catch (error) {
        const { message, nextStep } = toWardenError(error);
        const warning = `what was changed by hand is not saved yet, and stays in ${directoryOf(dataDir, place)}: ${message}; ${nextStep}`;
        const dueAt = Date.now() + RETRY_MS;
        this.isDue.set(place.id, () => Date.now() >= dueAt);
        this.outcomes.set(place.id, { saved: null, warnings: [warning] });
        this.log.warn({ run: run.id, err: error }, "could not save a visited workspace");
        await fleet.amendClosed(run.id, (current) =>
          current.warnings.includes(warning) ? null : withWarnings(current, [warning]),
        );
      }
    });
  }

  private async close(place: Place): Promise<void> {
    const { delivery } = this.services;
    const { isGone, saved } = await closePlace(delivery, place);
    if (saved) this.outcomes.set(place.id, { saved: saved.saved, warnings: saved.warnings });
    const waitsFor = saved?.waitsFor;
    if (waitsFor) this.isDue.set(place.id, () => !delivery.fleet.get(waitsFor));
    if (!isGone) return;
    this.ports.release(place.id);
    this.isDue.delete(place.id);
    this.places.delete(place.id);
  }
}

/** Follow-ups, deliveries and pruning take the same. */
function lockOf({ id, git }: RunRecord): string {
  return git?.branch ?? id;
}

function newId(): string {
  return runIdOf(randomBytes(8).readBigUInt64BE());
}
