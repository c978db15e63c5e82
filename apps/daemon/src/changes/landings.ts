import { randomUUID } from "node:crypto";
import path from "node:path";
import { createLocks, Listeners } from "@warden/async";
import type { DataDir } from "@warden/base/data-dir";
import { type Environments, SavedEnvironments } from "../secrets/saved-environments.ts";
import type { Changes } from "./changes.ts";
import type { ChangeRecord, Landing } from "./record.ts";

export type LandingChange = ChangeRecord & { landing: Landing };
export type LandingOptions = Omit<
  Landing,
  "key" | "position" | "queuedAt" | "rounds" | "tries" | "candidate" | "trouble"
>;

/** The changes that wait for one target, in their order. */
export interface LandingQueue {
  key: string;
  changes: LandingChange[];
}

/** The landing queues. They are stored as a part of each change in them, and each entry has a saved environment. */
export class Landings {
  readonly changed = new Listeners();
  /** A change has left its queue, merged or not. It is given as it last was there. */
  readonly ended = new Listeners<LandingChange>();
  readonly withLock = createLocks();
  private readonly entries = new Map<string, LandingChange>();
  private counter = 0;

  private constructor(
    private readonly changes: Changes,
    private readonly environments: SavedEnvironments,
  ) {}

  static async load(dataDir: DataDir, changes: Changes): Promise<Landings> {
    const landings = new Landings(changes, new SavedEnvironments(path.join(dataDir.secrets, "changes")));
    for await (const page of changes.all("landing")) for (const change of page) landings.notice(change);
    const keys = new Set([...landings.entries.values()].map(({ landing }) => landing.key));
    await landings.environments.removeAllBut((key) => keys.has(key));
    changes.changed.add((change) => landings.notice(change));
    return landings;
  }

  all(): LandingQueue[] {
    const queues = new Map<string, LandingChange[]>();
    const inOrder = [...this.entries.values()].sort((a, b) =>
      a.landing.position < b.landing.position ? -1 : 1,
    );
    for (const change of inOrder) {
      const key = `${change.landing.target} in ${change.repo}`;
      queues.set(key, [...(queues.get(key) ?? []), change]);
    }
    return [...queues].map(([key, changes]) => ({ key, changes }));
  }

  get(key: string): LandingQueue | undefined {
    return this.all().find((queue) => queue.key === key);
  }

  /** From 1. */
  positionOf({ repo, landing: { target, position } }: LandingChange): number {
    const isBefore = ({ repo: other, landing }: LandingChange): boolean =>
      other === repo && landing.target === target && landing.position < position;
    return [...this.entries.values()].filter(isBefore).length + 1;
  }

  entryOf(changeId: string): LandingChange | undefined {
    return this.entries.get(changeId);
  }

  /** A change that is in its queue already keeps its place, and takes these options. */
  async add(changeId: string, options: LandingOptions, environments: Environments): Promise<LandingChange> {
    const queued = this.entries.get(changeId);
    if (queued) {
      const isSame = Object.entries(options).every(
        ([name, value]) => Reflect.get(queued.landing, name) === value,
      );
      if (!isSame)
        await this.update(queued, { ...options, tries: queued.landing.tries + 1, candidate: null });
      return this.entries.get(changeId) ?? queued;
    }
    const [key, queuedAt] = [randomUUID(), new Date().toISOString()];
    const position = `${queuedAt}${(this.counter++).toString(36).padStart(6, "0")}`;
    const landing = {
      ...options,
      key,
      position,
      queuedAt,
      rounds: 0,
      tries: 0,
      candidate: null,
      trouble: null,
    };
    await this.environments.save([{ id: key, ...environments }]);
    const stored = await this.changes.update(changeId, (current) =>
      current.landing ? null : { landing, blocked: null, closed: null },
    );
    if (stored.landing?.key !== key) this.environments.remove(key);
    return { ...stored, landing: stored.landing ?? landing };
  }

  /** It does nothing if that landing has ended meanwhile. */
  async update({ id, landing: { key } }: LandingChange, fields: Partial<Landing>): Promise<void> {
    await this.changes.update(id, ({ landing }) =>
      landing?.key === key ? { landing: { ...landing, ...fields } } : null,
    );
  }

  async end({ id, landing: { key } }: LandingChange, outcome: Partial<ChangeRecord> = {}): Promise<void> {
    await this.changes.update(id, ({ landing, runs }) => {
      if (landing?.key !== key) return null;
      const { check, fix, squash, push, publishBase } = landing;
      return {
        ...outcome,
        landing: null,
        lastLanding: { check, fix, squash, push, publishBase, runs: runs.length },
      };
    });
    this.environments.remove(key);
  }

  /** Null if the file is lost. */
  environmentsOf({ key }: Landing): Environments | null {
    return this.environments.readAll(key);
  }

  private notice(change: ChangeRecord): void {
    const { id, landing } = change;
    const before = this.entries.get(id);
    if (landing) this.entries.set(id, { ...change, landing });
    else if (before) {
      this.entries.delete(id);
      this.ended.emit(before);
    } else return;
    this.changed.emit();
  }
}
