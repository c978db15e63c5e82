import { harnessFailure, notLoggedIn, providerFailure, type Wording } from "../common/endings.ts";
import { asList, asNumber, asText, asTexts, type Fields } from "../common/fields.ts";
import type { Ending } from "../harness.ts";

export const CLAUDE: Wording = {
  title: "Claude Code",
  logIn: "run `claude` and log in, or set ANTHROPIC_API_KEY, then run it again",
};

/** A failed request has the subtype `success` too, so `is_error` decides. */
export function endingOf(result: Fields): Ending {
  if (result.startup_failure_reason === "resume_target_not_found") return { kind: "conversation_gone" };
  const subtype = asText(result.subtype) ?? "success";
  if (result.is_error !== true && subtype === "success") return { kind: "succeeded" };
  if (subtype === "error_max_budget_usd") {
    return { kind: "failed", reason: "budget_exceeded", detail: "Claude Code stopped at the run's cap" };
  }
  const errors = asTexts(asList(result.errors));
  const said = asText(result.result) ?? asText(errors.join("; ")) ?? subtype;
  const status = asNumber(result.api_error_status);
  if (status === null && result.terminal_reason !== "api_error") return harnessFailure(CLAUDE, said);
  return result.api_error === "no_credential"
    ? notLoggedIn(CLAUDE, said)
    : providerFailure(CLAUDE, status, said);
}
