import { asList, asNumber, asText, type Fields } from "../fields.ts";
import type { Ending, HarnessExit } from "../harness.ts";

const LOG_IN = "run `claude` and log in, or set ANTHROPIC_API_KEY, then run it again";

/** A failed request has the subtype `success` too, so `is_error` decides. */
export function endingOf(result: Fields): Ending {
  if (result.startup_failure_reason === "resume_target_not_found") return { kind: "conversation_gone" };
  const subtype = asText(result.subtype) ?? "success";
  if (result.is_error !== true && subtype === "success") return { kind: "succeeded" };
  if (subtype === "error_max_budget_usd") {
    return { kind: "failed", reason: "budget_exceeded", detail: "Claude Code stopped at the run's cap" };
  }
  const errors = asList(result.errors).flatMap((error) => asText(error) ?? []);
  const said = asText(result.result) ?? asText(errors.join("; ")) ?? subtype;
  const status = asNumber(result.api_error_status);
  if (status === null && result.terminal_reason !== "api_error") {
    return { kind: "failed", reason: "harness_error", detail: `Claude Code failed: ${said}` };
  }
  const [what, nextStep] =
    result.api_error === "no_credential" ? ["Claude Code is not logged in", LOG_IN] : explainStatus(status);
  return { kind: "failed", reason: "provider_error", detail: `${what}: ${nextStep}. It said: ${said}` };
}

export function endingWithoutResult({ description, stderr }: HarnessExit): Ending {
  const detail = `Claude Code ${description} before it had finished${stderr ? `: ${stderr}` : ""}`;
  return { kind: "failed", reason: "harness_error", detail };
}

function explainStatus(status: number | null): [what: string, nextStep: string] {
  if (status === null)
    return ["the request to the provider failed", "check the network and ANTHROPIC_BASE_URL"];
  if (status === 401 || status === 403) return [`the provider rejected the credentials (${status})`, LOG_IN];
  if (status === 429) return ["the provider's rate limit held (429)", "wait, or run fewer agents at once"];
  if (status >= 500) return [`the provider failed (${status})`, "run it again later"];
  return [`the provider refused the request (${status})`, "check the model's name and the account"];
}
