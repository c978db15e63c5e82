import { WardenError } from "@warden/base";
import type { Lock } from "@warden/locking";
import type { Finding } from "@warden/protocol";
import type { Collection } from "../collection/collection.ts";
import { StoreDamage, toStoreError } from "../damage.ts";
import { type Change, type Needs, newWriter } from "../format/line.ts";
import { RUN_COLLECTIONS } from "../format/manifest.ts";
import type { IndexView } from "../level/index-view.ts";

/** Lets one writer at a time at the collections, and stops at a failed write or at damage. */
export class Engine {
  readonly writer = newWriter();
  private turns: Promise<unknown> = Promise.resolve();
  private failure: { error: WardenError; collection: Collection } | null = null;
  private damage: StoreDamage | null = null;
  private closing: Promise<void> | null = null;
  private closed = false;

  constructor(
    private readonly collections: Map<string, Collection>,
    private readonly lock: Lock,
    private readonly onDamage?: (findings: Finding[]) => void,
  ) {}

  get writeFailure(): WardenError | null {
    return this.failure?.error ?? null;
  }

  view(name: string): IndexView {
    return this.collection(name).view;
  }

  /** `look` is synchronous, so it sees all the collections at one instant. */
  async read<Result>(look: () => Result): Promise<Result> {
    this.assertUsable();
    if (this.failure && !this.failure.collection.isReadable) {
      return this.withLock(async () => {
        await this.recover();
        return look();
      });
    }
    try {
      return look();
    } catch (error) {
      throw this.noticed(error);
    }
  }

  /** Runs `task` once all earlier ones have ended. */
  withLock<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.turns.then(task).catch((error) => Promise.reject(this.noticed(error)));
    this.turns = result.catch(() => {});
    return result;
  }

  /** Begins each turn that writes. */
  async recover(): Promise<void> {
    this.assertUsable();
    if (!this.failure) return;
    const { collection } = this.failure;
    await this.changing(collection, () => collection.recheck());
    this.failure = null;
  }

  commit(name: string, changes: Change[], onVisible?: () => void): Promise<void> {
    const collection = this.collection(name);
    return this.changing(collection, () => collection.commit(changes, this.needsOf(name), onVisible));
  }

  needsCompaction(name: string): boolean {
    return this.collection(name).needsCompaction;
  }

  compact(name: string): Promise<void> {
    const collection = this.collection(name);
    return this.changing(collection, () => collection.compact(this.writer, this.needsOf(name)));
  }

  /** From here on every call fails. Resolves when the files are closed and `onDamage` has been told. */
  degrade(damage: StoreDamage): Promise<void> {
    this.damage ??= damage;
    return this.close(async () => {});
  }

  /** `finish` may fail, as on a full disk: the next start does what it could not. */
  close(finish: () => Promise<void>): Promise<void> {
    this.closing ??= this.withLock(async () => {
      await this.finishCleanly(finish).catch((error) => this.noticed(error));
      this.closed = true;
      await Promise.allSettled([...this.collections.values()].map((collection) => collection.close()));
      this.lock.release();
      if (this.damage) this.onDamage?.(this.damage.findings);
    });
    return this.closing;
  }

  /** Gives an error its code, and degrades the store if it is damage. */
  noticed(error: unknown): WardenError {
    if (error instanceof StoreDamage && !this.damage) this.degrade(error).catch(() => {});
    return toStoreError(error);
  }

  assertUsable(): void {
    if (this.damage) throw this.damage;
    if (this.closed) {
      throw new WardenError("store_unavailable", "the store is closed", "start the daemon, then try again");
    }
  }

  private async finishCleanly(finish: () => Promise<void>): Promise<void> {
    await this.recover();
    await finish();
    for (const collection of this.collections.values()) await collection.tidy();
  }

  private async changing(collection: Collection, change: () => Promise<void>): Promise<void> {
    this.assertUsable();
    try {
      await change();
    } catch (error) {
      if (!(error instanceof StoreDamage)) this.failure = { error: toStoreError(error), collection };
      throw this.noticed(error);
    }
  }

  private needsOf(name: string): Needs | undefined {
    if (!RUN_COLLECTIONS.includes(name)) return undefined;
    const others = RUN_COLLECTIONS.filter((other) => other !== name);
    return Object.fromEntries(others.map((other) => [other, this.view(other).head.last.seq]));
  }

  private collection(name: string): Collection {
    const collection = this.collections.get(name);
    if (!collection) throw new Error(`no collection is named ${name}`);
    return collection;
  }
}
