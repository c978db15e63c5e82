import { Redactor } from "./redactor.ts";
import type { Secret } from "./secret.ts";

/** Gives those of the secrets that the content holds, in any spelling that a `Redactor` would replace. */
export async function searchForSecrets(
  content: AsyncIterable<Buffer | string> | Iterable<Buffer | string>,
  secrets: Secret[],
): Promise<Secret[]> {
  const overlap = new Redactor(secrets).longest;
  const wanted = secrets.map((secret) => ({ secret, spellings: new Redactor([secret]).spellings }));
  const found = new Set<Secret>();
  let window = Buffer.alloc(0);
  for await (const chunk of content) {
    window = Buffer.concat([window.subarray(Math.max(0, window.length - overlap)), Buffer.from(chunk)]);
    for (const { secret, spellings } of wanted) {
      if (!found.has(secret) && spellings.some((spelling) => window.includes(spelling))) found.add(secret);
    }
  }
  return [...found];
}
