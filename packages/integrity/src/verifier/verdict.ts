import type { Conflict, Finding } from "@warden/protocol";
import { finding } from "@warden/store/internals";
import type { Checked } from "../check/check-collection.ts";
import { needsSalvage } from "../report.ts";
import type { Plan } from "../salvage/plan.ts";
import type { Verdict } from "./job.ts";

const MOST_IDS = 1000;

export function verdictOf({ name, findings, scan }: Checked, plan?: Plan): Verdict {
  const tornAt = scan.torn ? scan.end : null;
  if (!plan || !findings.some(needsSalvage)) {
    return { name, findings, conflicts: [], settled: [], recovered: [], lost: [], unconfirmed: [], tornAt };
  }
  const { conflicts, settled, recovered, unconfirmed } = plan;
  const lost = [...plan.lost];
  return {
    name,
    findings: [...namingAll(findings, [...recovered, ...lost]), ...conflicts.map(conflictFinding)],
    conflicts,
    settled,
    recovered,
    // `NAME:*` stands for records of which not even the id is left.
    lost: plan.hasNamelessLoss ? [...lost, `${name}:*`] : lost,
    unconfirmed,
    tornAt,
  };
}

/** A missing line cannot name its record, but the salvage plan can. */
function namingAll(findings: Finding[], affected: string[]): Finding[] {
  const named = new Set(findings.flatMap(({ ids }) => ids));
  const unnamed = affected.filter((id) => !named.has(id));
  const first = findings.find(needsSalvage);
  return findings.map((each) => ({
    ...each,
    ids: (each === first ? [...each.ids, ...unnamed] : each.ids).slice(0, MOST_IDS),
  }));
}

function conflictFinding({ collection, id, versions }: Conflict): Finding {
  const choices = versions.map(({ version, record, rev, deleted, writer }) => {
    const what = deleted ? "deleted" : `${record === id ? "" : `${record} at `}revision ${rev}`;
    return `${version} (${what}, by ${writer})`;
  });
  return finding("conflict", { collection, ids: [id] }, `${id} has rival versions: ${choices.join(", ")}`);
}
