import { badInput } from "@warden/base";
import { MANIFEST_FILE, type StoreState } from "@warden/store/internals";
import { isDamage, needsSalvage } from "../report.ts";
import type { Verdict } from "../verifier/job.ts";

export interface Permissions {
  /** Whether damaged or missing segments may be replaced. */
  salvage?: boolean;
  onConflict?: "report" | "abort";
  /** The version to keep for each conflict's id. */
  keep?: Record<string, string>;
}

export interface Work {
  collections: string[];
  /** Those, and store.json if it is to be written. */
  items: string[];
}

export function decideWork(
  state: StoreState,
  verdicts: Verdict[],
  { salvage, onConflict }: Permissions,
): Work {
  if (onConflict === "abort" && verdicts.some(({ conflicts }) => conflicts.length > 0)) {
    return { collections: [], items: [] };
  }
  const collections = verdicts
    .filter(({ findings, conflicts }) => findings.some(isDamage) && conflicts.length === 0)
    .filter((verdict) => salvage || !verdict.findings.some(needsSalvage) || isSettledFork(verdict))
    .map(({ name }) => name);
  const needsManifest = state.kind === "present" ? !state.listed : collections.length > 0;
  return { collections, items: needsManifest ? [MANIFEST_FILE, ...collections] : collections };
}

/** To choose a version is to allow forked segments to be replaced, though not damaged ones. */
function isSettledFork({ settled, findings }: Verdict): boolean {
  return settled.length > 0 && findings.filter(needsSalvage).every(({ code }) => code === "fork");
}

/** A mistyped choice must not be mistaken for a made one. */
export function assertChoicesApply(verdicts: Verdict[], keep: Record<string, string> = {}): void {
  for (const [id, version] of Object.entries(keep)) {
    if (verdicts.some(({ settled }) => settled.includes(id))) continue;
    const conflict = verdicts.flatMap(({ conflicts }) => conflicts).find((each) => each.id === id);
    const versions = conflict?.versions.map((each) => each.version).join(", ");
    throw badInput(
      conflict ? `${id} has no version ${version}; it has ${versions}` : `there is no conflict about ${id}`,
      "list the conflicts and their versions with `warden inspect repair agents --dry-run`",
    );
  }
}
