import { badInput, errnoOf, messageOf, WardenError } from "@warden/base";
import type { Finding } from "@warden/protocol";
import pg from "pg";
import { type FindingCode, finding } from "../damage.ts";

/** What may be said of a database, and what may not. */
export interface Address {
  url: string;
  place: string;
}

/** The SQLSTATE classes for a login or database that the server does not know, and for a missing privilege. */
const MISCONFIGURED = /^(28|3D|42501)/;
/** Those for a value that it cannot hold. */
const UNSTORABLE = /^(22|54)/;
const ABOUT_TLS = /certificate|support SSL/;

/** It has no cause: the log would print that, and a driver's error may quote the URL. */
export function toPostgresError(error: unknown, { url, place }: Address): WardenError {
  const state = error instanceof pg.DatabaseError ? (error.code ?? "") : "";
  const reason = withoutPassword(messageOf(error) || (errnoOf(error) ?? "no reason given"), url);
  if (UNSTORABLE.test(state)) {
    return badInput(`Postgres cannot store that: ${reason}`, "use a shorter or plainer value");
  }
  if (MISCONFIGURED.test(state) || reason.startsWith("SASL:")) {
    return badInput(
      `Postgres at ${place} refuses warden: ${reason}`,
      "correct the store URL; its database must exist, and its user must be allowed to create a schema there",
    );
  }
  return new WardenError(
    "store_unavailable",
    `the store in Postgres at ${place} is unavailable: ${reason}`,
    ABOUT_TLS.test(reason)
      ? "see that sslmode and sslrootcert in the store URL suit the server and its certificate"
      : "see that Postgres is up and can be reached, then try again; a running daemon reconnects by itself",
  );
}

/** Whether the server itself rejected the statement, which therefore changed nothing. */
export function isRejection(error: unknown): boolean {
  return error instanceof pg.DatabaseError && UNSTORABLE.test(error.code ?? "");
}

export function tableFinding(code: FindingCode, table: string, message: string, ids: string[] = []): Finding {
  return { ...finding(code, { ids }, message), file: `warden.${table}` };
}

function withoutPassword(text: string, url: string): string {
  const { password, searchParams } = new URL(url);
  const decoded = new URLSearchParams(`p=${password.replace(/[+&]/g, encodeURIComponent)}`).get("p");
  const secrets = [password, decoded, searchParams.get("password"), searchParams.get("sslpassword")];
  return secrets.reduce<string>((clean, secret) => (secret ? clean.replaceAll(secret, "***") : clean), text);
}
