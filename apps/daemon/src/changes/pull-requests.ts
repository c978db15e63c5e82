import { randomUUID } from "node:crypto";
import path from "node:path";
import { createLocks, Listeners } from "@warden/async";
import type { DataDir } from "@warden/base/data-dir";
import type { Settings } from "@warden/settings";
import { type Environments, SavedEnvironments } from "../secrets/saved-environments.ts";
import type { Changes } from "./changes.ts";
import { isProposed } from "./indexes.ts";
import type { ChangeRecord, Watch } from "./record.ts";

export type ProposedChange = ChangeRecord & { pr: NonNullable<ChangeRecord["pr"]> };
export type WatchedChange = ProposedChange & { watch: Watch };
export type WatchOptions = Pick<Watch, "actor" | "umask" | "land" | "issue">;

/** The changes that have an open pull request. A watch is stored as a part of its change, and has a saved environment. */
export class PullRequests {
  readonly changed = new Listeners();
  /** Tells of each change that the forge was to merge, once that is done or is not to be. */
  readonly mergeSettled = new Listeners<ChangeRecord>();
  readonly withLock = createLocks();
  private readonly entries = new Map<string, ProposedChange>();

  private constructor(
    private readonly changes: Changes,
    private readonly environments: SavedEnvironments,
    private readonly settings: Settings["git"],
  ) {}

  static async load(dataDir: DataDir, changes: Changes, settings: Settings["git"]): Promise<PullRequests> {
    const pulls = new PullRequests(
      changes,
      new SavedEnvironments(path.join(dataDir.secrets, "watches")),
      settings,
    );
    for await (const page of changes.all("proposed")) for (const change of page) pulls.notice(change);
    const keys = new Set(pulls.all().map(({ watch }) => watch?.key));
    await pulls.environments.removeAllBut((key) => keys.has(key));
    changes.changed.add((change) => pulls.notice(change));
    return pulls;
  }

  all(): ProposedChange[] {
    return [...this.entries.values()];
  }

  get(changeId: string): ProposedChange | undefined {
    return this.entries.get(changeId);
  }

  /** Begins a watch with all of its rounds and time, in place of any that the change has. */
  async watch(changeId: string, options: WatchOptions, environments: Environments): Promise<void> {
    const { watch_rounds, watch_for } = this.settings;
    const [key, now] = [randomUUID(), Date.now()];
    const [since, expiresAt] = [new Date(now).toISOString(), new Date(now + watch_for).toISOString()];
    await this.environments.save([{ id: key, ...environments }]);
    try {
      await this.changes.update(changeId, ({ runs }) => ({
        watch: {
          ...options,
          key,
          since,
          expiresAt,
          maxRounds: watch_rounds,
          earlierRuns: runs.length,
          refusals: 0,
          waitsFor: null,
        },
        lastWatch: { isWanted: true, land: options.land, at: since },
        blocked: null,
      }));
    } catch (error) {
      this.environments.remove(key);
      throw error;
    }
  }

  /** Ends any watch at a person's wish, so that a follow-up does not begin it again. */
  async unwatch(changeId: string): Promise<void> {
    await this.changes.update(changeId, () => ({
      watch: null,
      lastWatch: { isWanted: false, land: false, at: new Date().toISOString() },
    }));
  }

  /** It does nothing if that watch has ended meanwhile. With null, it ends the watch. */
  async update(
    { id, watch: { key } }: WatchedChange,
    fields: Partial<Watch> | null,
    others: Partial<ChangeRecord> = {},
  ): Promise<void> {
    await this.changes.update(id, ({ watch }) =>
      watch?.key === key ? { ...others, watch: fields && { ...watch, ...fields } } : null,
    );
  }

  /** Null if the file is lost. */
  environmentsOf({ key }: Watch): Environments | null {
    return this.environments.readAll(key);
  }

  private notice(change: ChangeRecord): void {
    const { id, pr, watch } = change;
    const before = this.entries.get(id);
    if (pr && isProposed(change)) this.entries.set(id, { ...change, pr });
    else if (!this.entries.delete(id)) return;
    if (before?.watch && before.watch.key !== watch?.key) this.environments.remove(before.watch.key);
    if (before?.watch?.land && !watch?.land) this.mergeSettled.emit(change);
    this.changed.emit();
  }
}

export function isWatched(change: ChangeRecord): change is WatchedChange {
  return Boolean(change.watch && change.pr);
}
