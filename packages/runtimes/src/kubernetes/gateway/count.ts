import { parseJson } from "@warden/base";
import { FIRST_STATUS, RunnerOutcome, type RunnerStatus } from "@warden/run-folder";
import * as z from "zod";

/** What a pod's gateway has counted of one attempt. Nothing of the agent's can write it. */
export const GatewayCount = z.object({
  /** The sum of the replies that have a price. */
  usd: z.number().min(0),
  hasUnpriced: z.boolean(),
  /** As in a runner's status. */
  costByDay: z.record(z.string(), z.number().min(0)),
  /** The limit that was reached. From then on, every request is refused. */
  failure: RunnerOutcome.shape.failure,
  /** It listens no more, and the replies that were under way are counted. */
  isFinal: z.boolean(),
});
export type GatewayCount = z.infer<typeof GatewayCount>;

export function parseCount(text: string | null | undefined): GatewayCount | null {
  return GatewayCount.safeParse(parseJson(text ?? "")).data ?? null;
}

/** The runner's status is the agent's to forge, so its cost is raised to the gateway's count. */
export function withCount(told: RunnerStatus | null, count: GatewayCount): RunnerStatus | null {
  if (count.usd === 0 && !count.hasUnpriced) return told;
  const status = told ?? FIRST_STATUS;
  const toldUsd = status.costUsd ?? 0;
  // A harness may know a price that the gateway lacks. If it adds nothing for such a reply, the cost is unknown.
  const costUsd = toldUsd > count.usd ? toldUsd : count.hasUnpriced ? null : count.usd;
  const costByDay = { ...status.costByDay };
  for (const [day, usd] of Object.entries(count.costByDay))
    costByDay[day] = Math.max(costByDay[day] ?? 0, usd);
  return { ...status, costUsd, costByDay };
}
