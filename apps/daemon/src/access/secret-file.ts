import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { PRIVATE_FILE, readIfPresent, syncPath } from "@warden/run-folder";

export function newSecret(): string {
  return `wdn_${randomBytes(32).toString("base64url")}`;
}

/** The secret in that file, which is made the first time. */
export async function ensureSecret(file: string): Promise<string> {
  return readIfPresent(file)?.trim() || replaceSecret(file);
}

export async function replaceSecret(file: string): Promise<string> {
  const secret = newSecret();
  await replaceDurably(file, `${secret}\n`);
  return secret;
}

/** A power cut must not bring a revoked token back. */
export async function replaceDurably(file: string, content: string): Promise<void> {
  const draft = `${file}.new`;
  try {
    fs.writeFileSync(draft, content, { mode: PRIVATE_FILE, flush: true });
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  await syncPath(path.dirname(file));
}

// A token has 256 random bits, so a slow hash would add nothing.
export function hash(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
