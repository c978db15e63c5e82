import { randomUUID } from "node:crypto";
import { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { applyDelta, type Delta } from "./apply.ts";
import { type RecordRow, requireRecord, type Stored, toSortable } from "./rows.ts";
import { checkRules } from "./rules.ts";
import type { Session } from "./session.ts";
import { noteRefusal, settleRefusal } from "./undo.ts";
import { markWrite, writeAfter } from "./write-count.ts";

export interface Write {
  collection: string;
  put?: Stored[];
  remove?: string[];
  transitions?: unknown[];
}

const CLAIM = "update warden.store set owner = $1 returning id, last_write, feed_last";
const RECORDS = "select * from warden.records where collection = $1 and id = any ($2)";

/** The one way to change the store, for the session that holds its lock. */
export class Writer {
  private readonly owner = randomUUID();
  private storeId = "";
  private lastWrite: string | null = null;
  feedLast = 0;
  /** Once set, nothing more is written. */
  damage: WardenError | null = null;

  private constructor(
    readonly session: Session,
    private readonly dataDir: DataDir,
  ) {}

  /** Shuts out every earlier owner, and takes back a write that one of them reported as failed. */
  static async claim(session: Session, dataDir: DataDir): Promise<Writer> {
    const writer = new Writer(session, dataDir);
    type Row = { id: string; last_write: string | null; feed_last: string };
    const [row] = await session.query<Row>(CLAIM, [writer.owner]);
    writer.storeId = String(row?.id);
    writer.lastWrite = row?.last_write ?? null;
    writer.feedLast = Number(row?.feed_last);
    await settleRefusal(dataDir, writer.lastWrite, (undo) => writer.apply(undo));
    return writer;
  }

  /** All or nothing. If it rejects, no later read shows it. */
  write({ collection, put = [], remove = [], transitions = [] }: Write): Promise<void> {
    const { session } = this;
    return session.withLock(async () => {
      if (this.damage) throw this.damage;
      const ids = [...new Set([...put.map(({ id }) => id), ...remove])];
      const rows = await session.query<RecordRow>(RECORDS, [collection, ids.map(toSortable)]);
      const before = new Map(rows.map(requireRecord).map((stored) => [stored.id, stored]));
      const latest = await checkRules(session, collection, put, before);

      const feedAfter = this.feedLast;
      const append = transitions.map((transition, index) => ({ seq: feedAfter + index + 1, transition }));
      const keyOf = (id: string): Delta["remove"][number] => ({ collection, id });
      const write = writeAfter(this.lastWrite);
      try {
        await this.apply({ put: latest, remove: remove.map(keyOf), feedAfter, append }, write);
      } catch (error) {
        if (session.isOpen) throw error;
        const added = ids.filter((id) => !before.has(id)).map(keyOf);
        const undo = { put: [...before.values()], remove: added, feedAfter, append: [] };
        throw await noteRefusal(this.dataDir, { write, undo }, error);
      }
      try {
        this.mark();
      } catch {
        // The write is stored, so it must not be reported as failed. The next one's mark covers it.
      }
    });
  }

  /** Tells the data directory how far the store has come. No transaction may be open. */
  mark(): void {
    markWrite(this.dataDir, this.storeId, this.lastWrite);
  }

  /** With no check of revisions or terms. */
  async apply(delta: Delta, write: string = writeAfter(this.lastWrite)): Promise<void> {
    const { session, owner } = this;
    if (!(await applyDelta(session, delta, { owner, write, after: this.lastWrite }))) {
      const what = `the store in Postgres at ${session.address.place} has had another owner, or been restored, since this one took it`;
      throw session.end(
        new WardenError("store_unavailable", what, "stop any other daemon that uses it, then try again"),
      );
    }
    this.lastWrite = write;
    this.feedLast = delta.append.at(-1)?.seq ?? delta.feedAfter;
  }
}
