import type { IncomingMessage } from "node:http";
import os from "node:os";
import { WardenError } from "@warden/base";
import type { Whoami } from "@warden/protocol";

/** Who makes a request. */
export interface Identity extends Whoami {
  /** Aborts when the credential stops being valid, which cuts its open streams. */
  revoked?: AbortSignal;
}

/** Throws `unauthorized` if the request has no valid credential. */
export type Identify = (request: IncomingMessage) => Identity;

/** Knows one kind of token. Null for any other. */
export interface TokenIssuer {
  identify(token: string): Identity | null;
}

/** The caller of a public route. */
export const ANYONE: Identity = { actor: "anyone", kind: "anyone", read_only: true, run_id: null };

/** Only the data directory's owner can reach its socket. */
export function socketOwner(): Identify {
  const owner: Identity = { actor: userName(), kind: "owner", read_only: false, run_id: null };
  return () => owner;
}

export function bearer(issuers: TokenIssuer[]): Identify {
  return ({ headers }) => {
    const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
    if (token === undefined) throw unauthorized("this request has no token");
    for (const issuer of issuers) {
      const identity = issuer.identify(token);
      if (identity) return identity;
    }
    throw unauthorized("this token is not valid");
  };
}

export function unauthorized(what: string): WardenError {
  return new WardenError(
    "unauthorized",
    what,
    "send `Authorization: Bearer TOKEN`, or set WARDEN_TOKEN; `warden token add NAME` makes one, and the first is in the data directory's file `token`",
  );
}

// A container's user may have no entry in /etc/passwd.
function userName(): string {
  try {
    return os.userInfo().username;
  } catch {
    return `uid:${process.getuid?.()}`;
  }
}
