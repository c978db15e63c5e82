import { parseJson } from "@warden/base";
import { readIfPresent } from "@warden/files";
import type { AttemptFolder } from "./paths.ts";
import type { RunnerStatus } from "./runner-messages.ts";

type Peeked = Pick<RunnerStatus, "costByDay" | "hasHeard" | "isPromptPending">;

/**
 * What a runner needs of another attempt's status. A field that is missing or damaged is undefined. It is read by hand,
 * because `readStatus` would have every runner load zod.
 */
export function peekStatus(attempt: AttemptFolder): Peeked {
  const status: Record<string, unknown> = Object(parseJson(readIfPresent(attempt.status) ?? ""));
  const { costByDay, hasHeard, isPromptPending } = status;
  return {
    costByDay: isCostByDay(costByDay) ? costByDay : undefined,
    hasHeard: hasHeard === true || undefined,
    isPromptPending: typeof isPromptPending === "boolean" ? isPromptPending : undefined,
  };
}

function isCostByDay(value: unknown): value is Record<string, number> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  return Object.values(value).every((usd) => Number.isFinite(usd) && usd >= 0);
}
