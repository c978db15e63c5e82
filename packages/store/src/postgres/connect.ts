import { errnoOf, messageOf } from "@warden/base";
import pg from "pg";
import { type Address, toPostgresError } from "./errors.ts";
import { waysToConnect } from "./tls.ts";

const CLOSED_WAY = /does not support SSL|pg_hba\.conf/;
/** The SQLSTATE with which pg_hba.conf turns a connection away, as it may for being encrypted or for not being so. */
const NOT_ADMITTED = "28000";
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|timeout expired)$/;

/** Connects with or without TLS, as `sslmode` says. */
export async function connect(address: Address, limitMs: number): Promise<pg.Client> {
  const failures: unknown[] = [];
  for (const way of waysToConnect(address.url, process.env)) {
    let client: pg.Client | undefined;
    try {
      client = new pg.Client({ ...way, connectionTimeoutMillis: limitMs }).on("error", () => {});
      await client.connect();
      return client;
    } catch (error) {
      client?.connection.stream.destroy();
      failures.push(error);
      if (!mayWorkOtherwise(error)) break;
    }
  }
  // That one way is closed says less than why the other failed.
  throw toPostgresError(failures.find((error) => !isClosedWay(error)) ?? failures.at(-1), address);
}

function mayWorkOtherwise(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return error.code === NOT_ADMITTED;
  return !UNREACHABLE.test(errnoOf(error) ?? messageOf(error));
}

function isClosedWay(error: unknown): boolean {
  return CLOSED_WAY.test(messageOf(error));
}
