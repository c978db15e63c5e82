import { countOf } from "@warden/base";
import type { Spend, SpendReport, SubscriptionWindow, UsageLimit } from "@warden/protocol";
import { ago, timeUntil, usd } from "./run-words.ts";

export function describeCost({ cost_usd, unknown_runs }: Spend): string {
  if (cost_usd === null) return "unknown";
  return usd(cost_usd) + (unknown_runs > 0 ? ` + ${countOf(unknown_runs, "run")} of unknown cost` : "");
}

export interface UsageLine {
  agent: string;
  /** It begins with the agent's name. */
  text: string;
  isLimited: boolean;
}

/** A line for each agent that is at a usage limit, or whose windows are known. A daemon of an older build sends neither. */
export function describeUsage({
  windows = [],
  usage_limits = [],
}: Partial<Pick<SpendReport, "windows" | "usage_limits">>): UsageLine[] {
  const agents = new Set([...usage_limits, ...windows].map(({ agent }) => agent));
  return [...agents].map((agent) => {
    const limit = usage_limits.find((each) => each.agent === agent);
    const own = windows.filter((each) => each.agent === agent);
    const [oldest] = own.map(({ read_at }) => read_at).sort();
    const used = oldest && `${own.map(describeWindow).join(", ")}; read ${ago(oldest)}`;
    const text = `${agent}: ${[limit && describeLimit(limit), used].filter(Boolean).join("; ")}`;
    return { agent, text, isLimited: limit !== undefined };
  });
}

function describeWindow({ window, used_percent, resets_at }: SubscriptionWindow): string {
  return `${used_percent}% of ${window}${resets_at ? ` (resets in ${timeUntil(resets_at)})` : ""}`;
}

function describeLimit({ until, is_reset_known }: UsageLimit): string {
  return `at its usage limit, ${is_reset_known ? "which resets" : "and is tried again"} in ${timeUntil(until)}`;
}
