import { randomBytes } from "node:crypto";
import os from "node:os";
import { describeStoreUrl, type WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { Finding } from "@warden/protocol";
import { assertBelongs, assertNotEmbedded, bind } from "../binding.ts";
import { StoreDamage } from "../damage.ts";
import type { Store } from "../store.ts";
import { assertUnowned, takeLock } from "./lock.ts";
import { inspectSchema, migrate, type Schema } from "./schema.ts";
import { Session } from "./session.ts";
import { storeOn } from "./store-on.ts";
import { findDamage } from "./verify.ts";
import { findLostWrites } from "./write-count.ts";
import { Writer } from "./writer.ts";

export interface PostgresStore<Run, Transition> extends Store<Run, Transition> {
  /** Resolves once every call fails, and the lock is gone. To go on, open the store again and read it afresh. */
  readonly ended: Promise<WardenError>;
  /** Checks every row, while reads and writes go on. Throws `StoreDamage`. */
  verify(signal?: AbortSignal): Promise<void>;
}

const LONGEST_NAME = 63;

/** The database that holds a data directory's store. */
export class Database {
  readonly place: string;
  // Private to the language, so that no log of this object can show it.
  readonly #url: string;
  /** The random part lets this process know its own lost session. */
  private readonly name = `warden ${randomBytes(6).toString("hex")} pid ${process.pid} on ${os.hostname()}`
    .replace(/[^ -~]/g, "?")
    .slice(0, LONGEST_NAME);

  constructor(
    url: string,
    readonly dataDir: DataDir,
  ) {
    this.#url = url;
    this.place = String(describeStoreUrl(url));
  }

  /** Takes the lock, and creates or migrates the schema. Once it has met damage, the store writes no more. */
  async open<Run, Transition>(
    onDamage?: (findings: Finding[]) => void,
  ): Promise<PostgresStore<Run, Transition>> {
    const { dataDir, place } = this;
    assertNotEmbedded(dataDir);
    const session = await this.connect();
    try {
      await takeLock(session, this.name);
      const schema = await this.ownSchema(session);
      await session.query("begin");
      const id = await migrate(session, schema);
      await session.query("commit");
      await bind(dataDir, { id, place });
      // This cannot wait for `verify`: a reconnection skips that, and a write would cover the gap.
      const behind = await findLostWrites(session, dataDir);
      if (behind.length > 0) {
        onDamage?.(behind);
        throw new StoreDamage(behind);
      }

      const writer = await Writer.claim(session, dataDir);
      const degrade = (findings: Finding[]): void => {
        writer.damage ??= new StoreDamage(findings);
        onDamage?.(findings);
      };
      async function verify(signal?: AbortSignal): Promise<void> {
        const findings = await findDamage(session, dataDir, signal);
        if (findings.length === 0) return;
        degrade(findings);
        throw new StoreDamage(findings);
      }
      return { ...storeOn(writer, degrade), ended: session.ended, verify };
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  /** What is wrong, or null if there is no store yet. It takes no lock and changes nothing. */
  inspect(): Promise<Finding[] | null> {
    assertNotEmbedded(this.dataDir);
    return this.withSession(async (session) => {
      await assertUnowned(session);
      const { id } = await this.ownSchema(session);
      return id === null ? null : findDamage(session, this.dataDir);
    });
  }

  /** For a tool. A transaction that `work` leaves open is rolled back. */
  whileOwned<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    return this.withSession(async (session) => {
      await takeLock(session, this.name);
      return work(session);
    });
  }

  /** Throws unless the database is one that this data directory may use. */
  async ownSchema(session: Session): Promise<Schema> {
    const schema = await inspectSchema(session);
    assertBelongs(this.dataDir, schema.id, this.place);
    return schema;
  }

  private async withSession<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const session = await this.connect();
    return work(session).finally(() => session.close());
  }

  private connect(): Promise<Session> {
    return Session.connect({ url: this.#url, place: this.place }, this.name);
  }
}
