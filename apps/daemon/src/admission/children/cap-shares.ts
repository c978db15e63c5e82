import { roundUsd, WardenError } from "@warden/base";
import type { Run, RunSpec } from "@warden/protocol";

type Member = Pick<Run, "id" | "parent_id" | "cost_usd" | "max_usd" | "started_at" | "ended_at">;

/** How much of a run's cap its descendants hold: each open one its whole cap, and each closed one what it spent. */
export function lentBy(id: string, descendants: Member[]): number {
  const charges = descendants
    .filter(({ parent_id }) => parent_id === id)
    .map((child) => {
      const used = (child.cost_usd ?? 0) + lentBy(child.id, descendants);
      const isUnknown = child.cost_usd === null && child.started_at !== null;
      return child.ended_at === null || isUnknown ? Math.max(used, child.max_usd ?? 0) : used;
    });
  return sum(charges);
}

export function spentBy(members: Member[]): number {
  return sum(members.map(({ cost_usd }) => cost_usd ?? 0));
}

/** Gives each agent a cap out of `leftUsd`. Those that ask for none share half of the rest, so the parent can go on. */
export function withShares(specs: RunSpec[], leftUsd: number): RunSpec[] {
  const agents = specs.filter(({ command }) => command === undefined);
  if (agents.length === 0) return specs;
  const askedUsd = sum(agents.map(({ max_usd }) => max_usd ?? 0));
  const sharing = agents.filter(({ max_usd }) => max_usd === undefined).length;
  const shareUsd = Math.floor(((leftUsd - askedUsd) / 2 / Math.max(1, sharing)) * 1e6) / 1e6;
  if (shareUsd > 0) {
    return specs.map((spec) => (spec.command ? spec : { ...spec, max_usd: spec.max_usd ?? shareUsd }));
  }
  throw new WardenError(
    "forbidden",
    `children spend from their parent's cap, of which $${roundUsd(Math.max(0, leftUsd))} is left${askedUsd > 0 ? `, and this asks for $${askedUsd}` : ""}`,
    "ask for less with --max-usd, or wait for a child to close, which gives back what it did not spend",
  );
}

function sum(amounts: number[]): number {
  return roundUsd(amounts.reduce((total, usd) => total + usd, 0));
}
