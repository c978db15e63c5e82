import { APIError } from "@anthropic-ai/sdk";
import { badInput, messageOf, WardenError } from "@warden/base";

const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|bad port|certificate|Proxy response|not a valid URL/;
const ABOUT_THE_ACCOUNT = /credit|billing|usage limit|spend limit/i;
const ABOUT_THE_RUN = /too long|too large|context (window|length|limit)|content filter|surrogate/i;

/**
 * Only `check_failed` makes the judge pass over a run for good. The API also answers 400 for an account with no credit,
 * so a refusal counts against the run only if it says that the run's evidence is the cause.
 */
export function explainFailure(error: unknown, baseUrl: string): WardenError {
  const status = error instanceof APIError ? error.status : undefined;
  const said = messageOf(error);
  const what = `the judge's model at ${new URL(baseUrl).origin} failed: ${said}`;
  const tryLater = (nextStep: string): WardenError => new WardenError("provider_unavailable", what, nextStep);
  if (status === 401 || status === 403)
    return new WardenError("unauthorized", what, "check ANTHROPIC_API_KEY");
  if (status === 404) return badInput(what, "check --url and --model");
  if (status === 402 || (status === 400 && ABOUT_THE_ACCOUNT.test(said)))
    return tryLater("add credit to the provider's account or raise its limit, then try again");
  // A refusal that comes in the middle of a reply has a type and no status.
  const isRefusal = status === 400 || (status === undefined && said.includes("invalid_request_error"));
  if (status === 413 || (isRefusal && ABOUT_THE_RUN.test(said)))
    return new WardenError("check_failed", what, "try another --model");
  if (isRefusal)
    return tryLater("check the account and --model; if one run is the cause, pass it with --since");
  return tryLater("try again later");
}

/** A request that was refused, or never left. One that broke off midway may have been billed. */
export function isUnbilled(error: unknown): boolean {
  if (error instanceof APIError && error.status !== undefined) return true;
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (NEVER_SENT.test(`${"code" in cause && cause.code} ${cause.message}`)) return true;
  }
  return false;
}

/** The provider itself ended its reply with an error, as it does when it is overloaded. */
export function isErrorEvent(error: unknown): boolean {
  return error instanceof APIError && error.status === undefined && error.error !== undefined;
}
