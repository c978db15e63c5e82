import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "@warden/protocol";
import { loadHarness } from "../load-harness.ts";
import type { AccessToken } from "./account.ts";
import { runKeyCommand } from "./key-command.ts";
import type { KeySource, LoginSource } from "./model-route.ts";
import { renewApart } from "./renew-apart.ts";

export interface KeyRequest {
  /** The key that the provider has just answered with a 401, if it has. */
  rejected: string | null;
  /** The user's proxy and certificate authorities. */
  outbound: Environment;
  /** A login with less than this left is renewed first. */
  neededMs?: number;
}

/** The harnesses themselves renew a login this long before it expires. */
const SHORTLY_MS = 5 * 60_000;
const REWRITE_MS = 200;

/** Gives the key for one request. Whoever made that request is told what it throws, so no error may quote a secret. */
export async function readKey(source: KeySource, request: KeyRequest): Promise<string> {
  if (source.kind === "fixed") return source.value;
  return source.kind === "command" ? runKeyCommand(source, request.rejected) : readLogin(source, request);
}

/** The file is read each time, since any other run, and the user's own harness, may have renewed the login. */
async function readLogin(
  source: LoginSource,
  { rejected, outbound, neededMs = SHORTLY_MS }: KeyRequest,
): Promise<string> {
  const login = (await loadHarness(source.harness))?.account.login;
  const advice = `log in to ${source.harness} again on the host`;
  // A harness that rewrites the file in place leaves it empty for an instant.
  const first = login?.read(source) ?? (await sleep(REWRITE_MS).then(() => login?.read(source)));
  if (!login || !first) throw new Error(`the login is gone; ${advice}`);
  const lasts = ({ value, expiresAt }: AccessToken, ms: number): boolean =>
    value !== rejected && (expiresAt === null || expiresAt > Date.now() + ms);
  if (lasts(first, neededMs)) return first.value;

  const failure = await renewApart({ source, stale: first.value, outbound });
  // A token that is about to expire still serves while its provider cannot renew it.
  const token = login.read(source);
  if (token && lasts(token, 0)) return token.value;
  throw new Error(`the login could not be renewed${failure ? ` (${failure})` : ""}; ${advice}`);
}
