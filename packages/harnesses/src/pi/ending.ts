import { harnessFailure, notLoggedIn, providerFailure, type Wording } from "../common/endings.ts";
import { asDate, asText, type Fields } from "../common/fields.ts";
import type { Ending, HarnessEvent } from "../harness.ts";

export const PI: Wording = {
  title: "Pi",
  logIn: "run `pi` and use /login, or set the provider's API key, then run it again",
};

/** Pi exits 0 whatever happened, so its last reply decides. */
export function endingOf(lastReply: Fields): Ending {
  const said = asText(lastReply.errorMessage) ?? "the reply was cut off";
  if (lastReply.stopReason === "error") return providerFailure(PI, statusIn(said), said);
  return lastReply.stopReason === "aborted" ? harnessFailure(PI, said) : { kind: "succeeded" };
}

export function refusalOf(said: string): Ending {
  return /no api key|\/login/i.test(said) ? notLoggedIn(PI, said) : harnessFailure(PI, said);
}

/** Pi passes on only the text of a provider's error. */
export function statusIn(error: string): number | null {
  const status = /(?:^|[ (])([45]\d\d)\b/.exec(error)?.[1];
  if (/usage limit/i.test(error)) return 429;
  return status === undefined ? null : Number(status);
}

export function resetTimeIn(error: string): number | null {
  if (statusIn(error) !== 429) return null;
  const numberAt = (pattern: RegExp): number => Number(pattern.exec(error)?.[1] ?? 0);
  const waitSeconds = numberAt(/requested (\d+)s retry delay/) || 60 * numberAt(/again in ~(\d+) min/);
  return asDate(waitSeconds > 0 ? Date.now() + 1000 * waitSeconds : 1000 * numberAt(/"resets_at": ?(\d+)/));
}

/** Nothing for an error that is not about a usage limit. */
export function usageLimitIn(error: string): HarnessEvent[] {
  const resetsAt = resetTimeIn(error);
  return resetsAt !== null || /usage[ _]limit/i.test(error) ? [{ kind: "usage_limit", resetsAt }] : [];
}
