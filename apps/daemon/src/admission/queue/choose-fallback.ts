import { usd } from "@warden/presentation";
import type { UsageLimit } from "@warden/protocol";
import type { AgentFields, RunRecord } from "../../runs/record.ts";
import { fallbacksLeft } from "../../runs/usage-limit.ts";

export interface FallbackChoice {
  /** The first that can take the run over now. */
  chosen: { index: number; fields: AgentFields; warnings: string[] } | null;
  /** Why each one before it cannot. */
  passedOver: string[];
}

/** `isInstalled` is asked about a program that was there at dispatch, since the run may have waited for long. */
export function chooseFallback(
  run: RunRecord,
  limitOf: (agent: string) => UsageLimit | null,
  isInstalled: (binary: string) => boolean,
): FallbackChoice {
  const passedOver: string[] = [];
  for (const [index, fallback] of fallbacksLeft(run).entries()) {
    const pass = (why: string): number => passedOver.push(`${fallback.agent} cannot take over: ${why}`);
    if ("refusal" in fallback) {
      pass(fallback.refusal);
      continue;
    }
    const { fields, warnings } = fallback;
    const {
      max_usd: cap,
      internal: { binary },
    } = fields;
    if (limitOf(fallback.agent)) pass("it is at its usage limit too");
    else if (cap !== null && (run.cost_usd ?? 0) >= cap)
      pass(`the run has spent its cap of ${usd(cap)} already`);
    else if (binary !== null && !isInstalled(binary)) pass(`its program ${binary} is gone`);
    else return { chosen: { index, fields, warnings }, passedOver };
  }
  return { chosen: null, passedOver };
}
