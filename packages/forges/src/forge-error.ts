import { abridge, plainLine, WardenError } from "@warden/base";
import { hide } from "@warden/git";
import type { ForgeSite } from "./forge.ts";

export interface Refusal {
  /** Null if there was no reply. */
  status: number | null;
  message: string;
  header?(name: string): string | undefined;
}

const MESSAGE_LENGTH = 500;

export class ForgeError extends WardenError {
  /** Whether trying again at once may help. */
  readonly isPassing: boolean;
  readonly status: number | null;
  /** The forge's own words. */
  readonly said: string;

  constructor(site: Omit<ForgeSite, "kind">, token: string | null, refusal: Refusal) {
    const { status, message } = refusal;
    const said = abridge(plainLine(hide(message, token)), MESSAGE_LENGTH);
    const what = status === null ? "did not answer" : `answered ${status}`;
    super("git_failed", `${site.url} ${what} about ${site.owner}/${site.repo}: ${said}`, adviceOn(refusal));
    this.status = status;
    this.said = said;
    this.isPassing = status === null || status >= 500;
  }
}

/** Whether the forge said that there is no such thing, which it also says of what the token may not see. */
export function isMissing(error: unknown): boolean {
  return error instanceof ForgeError && (error.status === 404 || error.status === 410);
}

/** The next step at a rate limit. The time is 0 if the forge named none. */
export function waitUntil(time: number): string {
  return `wait ${time ? `until ${new Date(time).toISOString()}` : "a minute"} for the rate limit to end`;
}

function adviceOn({ status, message, header }: Refusal): string {
  if (status === null && /certificate/i.test(message))
    return "if a private authority signed its certificate, name that one's file in NODE_EXTRA_CA_CERTS";
  if (status === 407 || (status === null && /proxy/i.test(message))) return "check HTTPS_PROXY and NO_PROXY";
  if (status === null || status >= 500) return "wait until the forge is back";
  const retryAfter = Number(header?.("retry-after"));
  if (status === 429 || (status === 403 && (retryAfter || /rate limit/i.test(message)))) {
    const reset = header?.("x-ratelimit-remaining") === "0" ? Number(header("x-ratelimit-reset")) : 0;
    return waitUntil(retryAfter ? Date.now() + retryAfter * 1000 : reset * 1000);
  }
  if (status === 401) return "replace the token, which is wrong or has expired";
  if (status === 403) return "give the token the right to write pull requests and issues there";
  if (status === 404) return "check that the repository exists and that the token may see it";
  return "fix what the forge reports";
}
