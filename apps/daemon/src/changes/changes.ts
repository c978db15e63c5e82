import { createLocks, Listeners } from "@warden/async";
import { LIMITS } from "@warden/protocol";
import type { Documents, Page } from "@warden/store";
import { type GitRun, hasBranch } from "../repos/workspaces/git-run.ts";
import { changeIdOf } from "../runs/derived.ts";
import type { Fleet } from "../runs/fleet.ts";
import type { RunRecord, RunStore } from "../runs/record.ts";
import { type CHANGE_INDEX, toEntry } from "./indexes.ts";
import { migrateChanges, withEarlierRun } from "./migrate.ts";
import { type ChangeRecord, newChange, withRun } from "./record.ts";

type Index = keyof typeof CHANGE_INDEX;

/**
 * The stored changes. A change is written before the run that joins it, and before a run's record tells of its work. So a
 * crash can leave it with the id of a run that was never stored, and never behind its runs.
 */
export class Changes {
  /** Tells of each change that was stored before. */
  readonly changed = new Listeners<ChangeRecord>();
  private readonly withLock = createLocks();

  private constructor(
    private readonly documents: Documents<ChangeRecord>,
    private readonly fleet: Fleet,
  ) {}

  static async load(store: RunStore, fleet: Fleet): Promise<Changes> {
    await migrateChanges(store);
    return new Changes(store.documents("changes"), fleet);
  }

  async of(run: GitRun): Promise<ChangeRecord> {
    const id = changeIdOf(run.git);
    const stored = await this.get(id);
    if (stored?.runs.includes(run.id)) return stored;
    // A repair may have lost it, or an older version may have run in between.
    const earlier = run.continued_from === null ? null : await this.fleet.find(run.continued_from);
    if (earlier && hasBranch(earlier) && earlier.git.branch === run.git.branch) await this.of(earlier);
    return this.withLock(id, async () => {
      const current = (await this.get(id)) ?? newChange(run);
      return current.runs.includes(run.id) ? current : this.put(withEarlierRun(current, run));
    });
  }

  async ofRun(runId: string): Promise<ChangeRecord | null> {
    const run = await this.fleet.find(runId);
    return run && hasBranch(run) ? this.of(run) : null;
  }

  firstRunOf({ id }: ChangeRecord): Promise<RunRecord | null> {
    return this.fleet.find(id);
  }

  /** Oldest first. */
  async runsOf({ runs }: ChangeRecord): Promise<GitRun[]> {
    const found = await Promise.all(runs.map((id) => this.fleet.find(id)));
    return found.filter((run) => run !== null && hasBranch(run));
  }

  async latestRunOf(change: ChangeRecord): Promise<GitRun> {
    const run = (await this.runsOf(change)).at(-1);
    if (!run) throw new Error(`the change ${change.id} has no run`);
    return run;
  }

  /** The change that each of these new runs would leave. Nothing is stored. */
  async withRuns(runs: RunRecord[]): Promise<Map<string, ChangeRecord>> {
    const changes = new Map<string, ChangeRecord>();
    for (const run of runs.filter(hasBranch)) {
      const id = changeIdOf(run.git);
      const change = (id === run.id ? null : await this.get(id)) ?? (await this.begin(run));
      changes.set(run.id, withRun(change, run));
    }
    return changes;
  }

  /** Stores what `withRuns` gave. */
  async admit(changes: ChangeRecord[]): Promise<void> {
    const fresh = changes.filter(({ rev }) => rev === 0);
    await this.documents.put(...fresh.map((change) => toEntry({ ...change, rev: 1 })));
    for (const { id, runs, isSandboxed } of changes.filter(({ rev }) => rev > 0))
      await this.update(id, () => ({ runs, isSandboxed, closed: null, blocked: null, isPruned: false }));
  }

  /** `change` sees the record as the last update left it, and may return null to leave it so. */
  update(id: string, change: (current: ChangeRecord) => Partial<ChangeRecord> | null): Promise<ChangeRecord> {
    return this.withLock(id, async () => {
      const current = await this.get(id);
      if (current === null) throw new Error(`the change ${id} is not stored`);
      const fields = change(current);
      return fields ? this.put({ ...current, updatedAt: new Date().toISOString(), ...fields }) : current;
    });
  }

  /** The last updated first. */
  page(by: Index, cursor?: string, limit: number = LIMITS.pageSize): Promise<Page<ChangeRecord>> {
    return this.documents.page({ by, order: "descending", cursor, limit });
  }

  async *all(by: Index): AsyncGenerator<ChangeRecord[]> {
    for (let cursor: string | null | undefined; cursor !== null; ) {
      const page: Page<ChangeRecord> = await this.page(by, cursor);
      yield page.entries.map(({ value }) => value);
      cursor = page.nextCursor;
    }
  }

  /** The commits that a child takes from its parent are a run's work, and not the user's own. */
  private async begin(run: GitRun): Promise<ChangeRecord> {
    const parent = run.parent_id === null ? undefined : this.fleet.get(run.parent_id);
    const isShared = parent && hasBranch(parent) && parent.git.repo === run.git.repo;
    return isShared ? { ...newChange(run), borrowed: (await this.of(parent)).borrowed } : newChange(run);
  }

  async get(id: string): Promise<ChangeRecord | null> {
    return (await this.documents.get(id))?.value ?? null;
  }

  private async put(change: ChangeRecord): Promise<ChangeRecord> {
    const next = { ...change, rev: change.rev + 1 };
    await this.documents.put(toEntry(next));
    this.changed.emit(next);
    return next;
  }
}
