import { countOf } from "@warden/base";
import type { Spend } from "@warden/protocol";
import { usd } from "./run-words.ts";

export function describeCost({ cost_usd, unknown_runs }: Spend): string {
  if (cost_usd === null) return "unknown";
  return usd(cost_usd) + (unknown_runs > 0 ? ` + ${countOf(unknown_runs, "run")} of unknown cost` : "");
}
