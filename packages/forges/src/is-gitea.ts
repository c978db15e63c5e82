import { parseJson } from "@warden/base";
import type { Fetch } from "@warden/http";
import { FORGE_DEADLINE_MS } from "./forge.ts";

/** Asked without a token, which must not go to a server of unknown kind. */
export async function isGitea(url: string, fetch: Fetch): Promise<boolean> {
  const response = await fetch(`${url}/api/v1/version`, { signal: AbortSignal.timeout(FORGE_DEADLINE_MS) });
  const reply: { version?: unknown } | null = parseJson(await response.text()) ?? null;
  return typeof reply?.version === "string";
}
