import type { Finding } from "@warden/protocol";
import { isDamage, needsSalvage } from "./report.ts";

/**
 * The shell command that deals with a finding, or null if it needs none. Pass `dataDir` unless it is the default.
 * For a conflict the operator puts one of the versions that its message lists in place of VERSION.
 */
export function commandFor(finding: Finding, dataDir?: string): string | null {
  if (!isDamage(finding)) return null;
  const words = ["warden", "inspect", "repair", "agents"];
  if (dataDir) words.push("--data-dir", dataDir);
  if (needsSalvage(finding)) words.push("--salvage");
  if (finding.severity === "conflict") words.push("--keep", `${finding.ids[0]}=VERSION`);
  return words.map(quote).join(" ");
}

function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
