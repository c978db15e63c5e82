import { messageOf } from "@warden/base";
import { harnessFailure, notLoggedIn, providerFailure } from "../common/endings.ts";
import { asDate, asFields, asText, asTexts } from "../common/fields.ts";
import type { Ending } from "../harness.ts";
import { AUTHENTICATION_REQUIRED } from "./open-session.ts";
import type { Profile } from "./profile.ts";

export interface TurnEnd {
  ending: Ending;
  /** Set if it failed on a limit, and said when that lifts. */
  resetsAt?: number | null;
  /** Its account's allowance is used up, which is more than a passing 429. */
  isUsageLimit?: boolean;
}

interface Evidence {
  /** The provider's status for the last request, if the gateway saw it. */
  status: number | null;
  lastWords: string | null;
  /** An error that the agent gave as text. */
  notice: string | null;
}

const STOP_REASONS = new Map([
  [
    "max_tokens",
    "its reply reached the model's limit on tokens: use `warden continue RUN PROMPT` with a smaller step",
  ],
  ["max_turn_requests", "it reached its own limit on requests in one turn: use `warden continue RUN PROMPT`"],
  ["refusal", "the model refused to go on: reword the task, or choose another --model"],
  ["cancelled", "its turn was cancelled: use `warden continue RUN PROMPT`"],
]);
const USAGE_LIMIT = /usage limit|(?<!disk )quota|exhausted your/i;
const RATE_LIMIT = /rate.?limit|resource.exhausted|too many requests/i;
const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000 };

/** Some agents end the turn as usual after a provider's error, and give the error as their text. */
export function endingOfTurn(profile: Profile, stopReason: unknown, evidence: Evidence): TurnEnd {
  const { status, lastWords, notice } = evidence;
  if (stopReason !== "end_turn") {
    const unknown = `it stopped for a reason that warden does not know (${JSON.stringify(stopReason)}): read its transcript`;
    return { ending: harnessFailure(profile, STOP_REASONS.get(asText(stopReason) ?? "") ?? unknown) };
  }
  const failed = profile.reportsErrors ? null : failing(status);
  if (failed === null && notice === null) return { ending: { kind: "succeeded" } };
  return failureOf(profile, failed, notice ?? lastWords ?? "nothing");
}

/** For a request that the agent has refused. `status` is the last that the gateway saw. */
export function endingOfError(profile: Profile, error: unknown, status: number | null): TurnEnd {
  const { code, data } = asFields(error);
  const { details, message } = asFields(data);
  const said = asTexts([messageOf(error), data, details, message]).join(": ");
  const coded = typeof code === "number" && code < 600 ? failing(code) : null;
  const failed = coded ?? failing(status);
  if (failed === null && (code === AUTHENTICATION_REQUIRED || /authentication required/i.test(said)))
    return { ending: notLoggedIn(profile, said) };
  if (typeof code !== "number") return { ending: harnessFailure(profile, said) };
  return failureOf(profile, failed, said);
}

function failureOf(profile: Profile, seen: number | null, said: string): TurnEnd {
  const status = seen ?? statusIn(said);
  if (status === null) {
    const advice = `read its transcript, and try \`${profile.program || "its command"}\` by itself`;
    return { ending: harnessFailure(profile, `${said}; ${advice}`) };
  }
  const resetsAt = status === 429 ? resetTimeIn(said) : null;
  return {
    ending: providerFailure(profile, status, said),
    resetsAt,
    isUsageLimit: status === 429 && USAGE_LIMIT.test(said),
  };
}

function failing(status: number | null): number | null {
  return status !== null && status >= 400 ? status : null;
}

function statusIn(said: string): number | null {
  const status = /(?:^|[ (]|"code": ?)([45]\d\d)(?=$|[ ),.:}])/.exec(said)?.[1];
  if (status !== undefined) return Number(status);
  return USAGE_LIMIT.test(said) || RATE_LIMIT.test(said) ? 429 : null;
}

/** Reads a wait such as "reset after 2h5m" or "try again in 30 seconds". */
function resetTimeIn(said: string): number | null {
  const wait = /(?:resets?|retry|again) (?:in|after) ~?((?:[\d.]+ ?[hms][a-z]* ?){1,3})/i.exec(said)?.[1];
  const waitMs = [...(wait ?? "").toLowerCase().matchAll(/([\d.]+) ?(?!ms|milli|mo)([hms])/g)].reduce(
    (total, [, count, unit = ""]) => total + Number(count) * (UNIT_MS[unit] ?? 0),
    0,
  );
  return waitMs > 0 ? asDate(Math.ceil(Date.now() + waitMs)) : null;
}
