import { createHash, randomBytes } from "node:crypto";
import { readIfPresent, replaceDurably } from "@warden/files";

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

// A token has 256 random bits, so a slow hash would add nothing.
export function hash(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
