import { shellWord } from "@warden/base";
import type { Finding } from "@warden/protocol";
import { isDamage, needsSalvage } from "./report.ts";

export interface Circumstances {
  /** Left out where it is the default. */
  dataDir?: string;
  /** Every finding of the same verification. */
  findings?: Finding[];
  /** The choices that the operator has made already. */
  keep?: Record<string, string>;
}

/**
 * The shell command that deals with a finding, or null if it needs none. A collection is repaired whole or not at
 * all, so it covers the collection's other findings too. The operator puts a listed version in place of VERSION.
 */
export function commandFor(
  finding: Finding,
  { dataDir, findings = [], keep = {} }: Circumstances = {},
): string | null {
  if (!isDamage(finding)) return null;
  const isRelated = ({ collection }: Finding): boolean =>
    finding.code === "repair_unfinished" || collection === finding.collection;
  const related = [finding, ...findings.filter(isRelated)];
  const undecided = related
    .filter(({ severity }) => severity === "conflict")
    .map(({ ids }) => `${ids[0]}=VERSION`);
  const chosen = Object.entries(keep).map((choice) => choice.join("="));

  const words = ["warden", "inspect", "repair", "agents"];
  if (dataDir) words.push("--data-dir", dataDir);
  if (related.some(needsSalvage)) words.push("--salvage");
  for (const choice of new Set([...chosen, ...undecided])) words.push("--keep", choice);
  return words.map(shellWord).join(" ");
}
