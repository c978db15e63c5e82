import { randomUUID } from "node:crypto";
import { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { applyDelta, type Delta } from "./apply.ts";
import { type RecordRow, requireRecord, type Stored, toSortable } from "./rows.ts";
import { checkRules } from "./rules.ts";
import type { Session } from "./session.ts";
import { noteRefusal, settleRefusal } from "./undo.ts";

export interface Write {
  collection: string;
  put?: Stored[];
  remove?: string[];
  transitions?: unknown[];
}

const CLAIM = "update warden.store set owner = $1 returning last_write, feed_last";
const RECORDS = "select * from warden.records where collection = $1 and id = any ($2)";

/** The one way to change the store, for the session that holds its lock. */
export class Writer {
  private readonly owner = randomUUID();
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
    const [row] = await session.query<{ last_write: string; feed_last: string }>(CLAIM, [writer.owner]);
    writer.feedLast = Number(row?.feed_last);
    await settleRefusal(dataDir, row?.last_write, (undo) => writer.apply(undo));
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
      const write = randomUUID();
      try {
        await this.apply({ put: latest, remove: remove.map(keyOf), feedAfter, append }, write);
      } catch (error) {
        if (session.isOpen) throw error;
        const added = ids.filter((id) => !before.has(id)).map(keyOf);
        const undo = { put: [...before.values()], remove: added, feedAfter, append: [] };
        throw await noteRefusal(this.dataDir, { write, undo }, error);
      }
    });
  }

  /** With no check of revisions or terms. */
  async apply(delta: Delta, write: string = randomUUID()): Promise<void> {
    const { session, owner } = this;
    if (!(await applyDelta(session, delta, { owner, write }))) {
      const what = `the store in Postgres at ${session.address.place} has had another owner since this one took it`;
      throw session.end(
        new WardenError("store_unavailable", what, "stop one of the two daemons, then try again"),
      );
    }
    this.feedLast = delta.append.at(-1)?.seq ?? delta.feedAfter;
  }
}
