import fs from "node:fs";
import path from "node:path";
import type { UsageLimit } from "@warden/protocol";
import { progressOf } from "../../runs/check-progress.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { AgentUsage } from "../../spend/usage/agent-usage.ts";
import { chooseFallback, type FallbackChoice } from "./choose-fallback.ts";

/** The limit that keeps a queued run from starting. A run that has only its check left needs no agent for now. */
export function usageLimitOn(usage: AgentUsage, run: RunRecord): UsageLimit | null {
  return run.command === null && progressOf(run).stage === "work" ? usage.limitOf(run.agent) : null;
}

export function fallbackFor(usage: AgentUsage, run: RunRecord): FallbackChoice {
  // Only an image can tell whether it has a program.
  const isInstalled = (binary: string): boolean =>
    run.image !== null || !path.isAbsolute(binary) || fs.existsSync(binary);
  return chooseFallback(run, (agent) => usage.limitOf(agent), isInstalled);
}

/** What a run that waits for the limit shows. */
export function describeUsageWait(
  usage: AgentUsage,
  run: RunRecord,
): { resets_at: string; detail: string } | null {
  const limit = usageLimitOn(usage, run);
  if (!limit) return null;
  const unknown = limit.is_reset_known
    ? ""
    : " with no known reset time, so warden tries again after a while";
  const detail = [
    `${run.agent} is at its usage limit${unknown}`,
    ...fallbackFor(usage, run).passedOver,
    "`warden queue resume` tries at once",
  ];
  return { resets_at: limit.until, detail: detail.join("; ") };
}
