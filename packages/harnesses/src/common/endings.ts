import type { Ending, HarnessEvent, HarnessExit } from "../harness.ts";
import { asDate } from "./fields.ts";

/** How a harness is spoken of. */
export interface Wording {
  title: string;
  /** The next step after credentials are missing or rejected. */
  logIn: string;
}

export interface Retry {
  attempt: number | null;
  status: number | null;
  error: string;
  delayMs: number | null;
}

export function providerFailure({ logIn }: Wording, status: number | null, said: string): Ending {
  return failedRequest(explainStatus(status, logIn), said);
}

export function notLoggedIn({ title, logIn }: Wording, said: string): Ending {
  return failedRequest(`${title} is not logged in: ${logIn}`, said);
}

export function harnessFailure({ title }: Wording, said: string): Ending {
  return { kind: "failed", reason: "harness_error", detail: `${title} failed: ${said}` };
}

/** `why` says what took it instead. */
export function promptBlocked(why: string): Extract<Ending, { kind: "failed" }> {
  return { kind: "failed", reason: "prompt_blocked", detail: `its prompt never reached the model: ${why}` };
}

export function endedEarly({ title }: Wording, { description, stderr }: HarnessExit): Ending {
  const detail = `${title} ${description} before it had finished${stderr ? `: ${stderr}` : ""}`;
  return { kind: "failed", reason: "harness_error", detail };
}

/** For a failed request that the harness will repeat. */
export function retryEvents(retry: Retry): HarnessEvent[] {
  const resetsAt = retry.delayMs === null ? null : asDate(Date.now() + retry.delayMs);
  return [
    { kind: "retry", ...retry },
    retry.status === 429
      ? { kind: "activity", activity: "rate_limited", resetsAt }
      : { kind: "activity", activity: "working" },
  ];
}

/** `resetsAt` is that of the limit that the turn failed on, if it did. */
export function endOfTurn(resetsAt: number | null, backgroundCommands: number): HarnessEvent {
  const isAhead = resetsAt !== null && resetsAt > Date.now();
  return isAhead ? { kind: "limited", resetsAt } : { kind: "idle", backgroundCommands };
}

function failedRequest(explanation: string, said: string): Ending {
  return { kind: "failed", reason: "provider_error", detail: `${explanation}. It said: ${said}` };
}

function explainStatus(status: number | null, logIn: string): string {
  if (status === null)
    return "the request to the provider failed: check the network and the provider's address";
  if (status === 401 || status === 403) return `the provider rejected the credentials (${status}): ${logIn}`;
  if (status === 429) return "the provider's rate limit held (429): wait, or run fewer agents at once";
  if (status >= 500) return `the provider failed (${status}): run it again later`;
  return `the provider refused the request (${status}): check the model's name and the account`;
}
