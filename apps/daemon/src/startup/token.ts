import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { PRIVATE_FILE, readIfPresent } from "@warden/run-folder";

/** The first token. It is a file and not a record, so that it works on a degraded store. */
export function ensureToken(file: string): string {
  const existing = readIfPresent(file)?.trim();
  if (existing) return existing;
  const token = `wdn_${randomBytes(32).toString("base64url")}`;
  fs.writeFileSync(file, `${token}\n`, { mode: PRIVATE_FILE, flush: true });
  return token;
}
