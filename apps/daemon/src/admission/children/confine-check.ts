import type { Project, RunSpec } from "@warden/protocol";
import type { Grant } from "../../runs/lineage.ts";
import type { RunRecord } from "../../runs/record.ts";
import { widening } from "./widening.ts";

/**
 * A check runs with no permission prompt. So a child may name only one that the user chose, for its parent or its
 * project, or one that the agent above it could have run unasked.
 */
export function confineCheck(
  { check }: RunSpec,
  parent: RunRecord,
  project: Project | null,
  grant: Grant | null,
): void {
  if (!check?.trim() || grant === null || grant.permissions === "all") return;
  if (check === parent.internal.check?.command || check === project?.check) return;
  if (grant.allow.includes("Bash") || grant.allow.includes(`Bash(${check})`)) return;
  throw widening(
    "have a --check that its parent may not run unasked",
    "leave out --check, or give that of its parent",
  );
}
