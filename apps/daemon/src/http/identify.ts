import { createHash, timingSafeEqual } from "node:crypto";
import os from "node:os";
import { WardenError } from "@warden/protocol";

/** Names the actor of a request, or throws `unauthorized`. */
export type Identify = (authorization: string | undefined) => string;

/** Only the data directory's owner can reach the socket. */
export function socketOwner(): Identify {
  const name = userName();
  return () => name;
}

export function tokenHolder(token: string, tokenFile: string): Identify {
  const expected = digest(token);
  return (authorization) => {
    const given = /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
    if (given !== undefined && timingSafeEqual(digest(given), expected)) return "token:default";
    throw new WardenError(
      "unauthorized",
      given === undefined ? "this request has no token" : "this token is not valid",
      `send \`Authorization: Bearer TOKEN\`, or set WARDEN_TOKEN; the first token is in ${tokenFile}`,
    );
  };
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

// A container's user may have no entry in /etc/passwd.
function userName(): string {
  try {
    return os.userInfo().username;
  } catch {
    return `uid:${process.getuid?.()}`;
  }
}
