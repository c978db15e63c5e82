import fs from "node:fs";
import { replaceDurably } from "@warden/files";
import { providerFetch } from "@warden/http";
import type { Environment } from "@warden/protocol";
import { asText, type Fields, parseFields } from "../common/fields.ts";

const REQUEST_MS = 30_000;
/** A holder touches its lock more often than any harness takes one for abandoned. Others wait until it can be. */
const LOCKING = {
  realpath: false,
  update: 2000,
  stale: 60_000,
  retries: { retries: 450, factor: 1, minTimeout: 200 },
  // The old refresh token may be spent by then, so the new one must be saved all the same.
  onCompromised: (): void => {},
};

/** Each lock is a folder, as Claude Code's own are. */
export async function withLocks([folder, ...rest]: string[], work: () => Promise<void>): Promise<void> {
  if (folder === undefined) return work();
  const { default: lockfile } = await import("proper-lockfile");
  const release = await lockfile.lock(folder, { ...LOCKING, lockfilePath: folder });
  try {
    await withLocks(rest, work);
  } finally {
    await release().catch(() => {});
  }
}

export interface Grant {
  url: string;
  clientId: string;
  refreshToken: string | null;
}

/** Spends the refresh token. Nothing but its deadline cancels the request, since the reply has the only next one. */
export async function requestTokens(
  { url, clientId, refreshToken }: Grant,
  outbound: Environment,
): Promise<Fields> {
  if (refreshToken === null) throw new Error("it has no refresh token");
  const response = await providerFetch(outbound)(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ grant_type: "refresh_token", refresh_token: refreshToken, client_id: clientId }),
    redirect: "error",
    signal: AbortSignal.timeout(REQUEST_MS),
  }).catch(() => {
    throw new Error("its provider did not answer");
  });
  const tokens = parseFields(await response.text());
  if (response.ok && asText(tokens.access_token)) return tokens;
  throw new Error(`its provider answered ${response.status}`);
}

/** A link to the file stays a link. */
export function saveLogin(file: string, login: Fields): Promise<void> {
  return replaceDurably(fs.realpathSync(file), JSON.stringify(login, null, 2));
}
