import { WardenError } from "@warden/base";
import type pg from "pg";
import { connect } from "./connect.ts";
import { type Address, isRejection, toPostgresError } from "./errors.ts";

const CONNECT_LIMIT_MS = 5000;
const QUERY_LIMIT_MS = 30_000;
const HEARTBEAT_MS = 1000;
const HEARTBEAT_LIMIT_MS = 5000;

// The server drops an owner that has gone silent, and so frees the lock. An older server skips what it lacks.
const SETTINGS = `
  select set_config(name, wanted, false) from pg_settings join (values
    ('application_name', $1), ('statement_timeout', '0'), ('jit', 'off'),
    ('idle_session_timeout', '30s'), ('idle_in_transaction_session_timeout', '30s'),
    ('tcp_keepalives_idle', '15'), ('tcp_keepalives_interval', '5'), ('tcp_keepalives_count', '3'),
    ('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'))
  ) as settings (name, wanted) using (name)`;

/**
 * One connection, which carries the lock and every read and write. It is never reopened: once it has failed,
 * someone else may own the store, and all that was learnt through it is void.
 */
export class Session {
  /** Resolves to the reason, once it can no longer be used. */
  readonly ended: Promise<WardenError>;
  private reason: WardenError | null = null;
  private announceEnd!: (reason: WardenError) => void;
  private turns: Promise<unknown> = Promise.resolve();
  private queries: Promise<unknown> = Promise.resolve();
  private pending = 0;
  private heartbeat: NodeJS.Timeout | undefined;

  private constructor(
    private readonly client: pg.Client,
    readonly address: Address,
  ) {
    this.ended = new Promise((resolve) => {
      this.announceEnd = resolve;
    });
    client.on("error", (error) => this.end(toPostgresError(error, address)));
  }

  /** `name` is what others see of it in pg_stat_activity. */
  static async connect(address: Address, name: string): Promise<Session> {
    const session = new Session(await connect(address, CONNECT_LIMIT_MS), address);
    await session.query(SETTINGS, [name], CONNECT_LIMIT_MS);
    session.heartbeat = setInterval(session.beat, HEARTBEAT_MS).unref();
    return session;
  }

  get isOpen(): boolean {
    return this.reason === null;
  }

  query<Row>(text: string, values?: unknown[], limitMs = QUERY_LIMIT_MS): Promise<Row[]> {
    this.pending += 1;
    const rows = this.queries.then(() => this.send<Row>(text, values, limitMs));
    this.queries = rows
      .catch(() => {})
      .then(() => {
        this.pending -= 1;
      });
    return rows;
  }

  /** Runs `task` once all earlier ones have ended, so that no other write comes between its queries. */
  withLock<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.turns.then(task);
    this.turns = result.catch(() => {});
    return result;
  }

  /** Gives the first reason that it was ended for. */
  end(reason: WardenError): WardenError {
    if (this.reason) return this.reason;
    this.reason = reason;
    clearInterval(this.heartbeat);
    this.client.connection.stream.destroy();
    this.announceEnd(reason);
    return reason;
  }

  /** The lock is free when it resolves, if the server can be reached. */
  close(): Promise<void> {
    return this.withLock(async () => {
      await this.query("select pg_advisory_unlock_all()", [], HEARTBEAT_LIMIT_MS).catch(() => {});
      // Says goodbye, so that the server does not log a broken connection.
      if (this.isOpen) void this.client.end();
      this.end(
        new WardenError("store_unavailable", "the store is closed", "start the daemon, then try again"),
      );
    });
  }

  private async send<Row>(text: string, values: unknown[] | undefined, limitMs: number): Promise<Row[]> {
    if (this.reason) throw this.reason;
    const silence = (): WardenError =>
      this.end(toPostgresError(`no answer in ${limitMs / 1000}s`, this.address));
    const timer = setTimeout(silence, limitMs);
    try {
      return (await this.client.query(text, values)).rows as Row[];
    } catch (error) {
      const reason = toPostgresError(error, this.address);
      throw isRejection(error) ? reason : this.end(reason);
    } finally {
      clearTimeout(timer);
    }
  }

  private readonly beat = (): void => {
    if (this.pending === 0) this.query("select", [], HEARTBEAT_LIMIT_MS).catch(() => {});
  };
}
