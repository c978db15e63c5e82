import type { Finding, Severity, VerifyReport } from "@warden/protocol";

const RANK: Record<Severity, number> = { info: 0, "repairable-index": 1, "data-corruption": 2, conflict: 3 };

/** The worst findings come first. */
export function reportOf(all: Finding[]): VerifyReport {
  const findings = all.toSorted((a, b) => RANK[b.severity] - RANK[a.severity]);
  return { healthy: !findings.some(isDamage), worst_severity: findings[0]?.severity ?? null, findings };
}

export function isDamage({ severity }: Finding): boolean {
  return severity !== "info";
}

export function needsSalvage({ severity }: Finding): boolean {
  return RANK[severity] >= RANK["data-corruption"];
}
