import type { PermissionMode } from "@warden/protocol";
import type { RunRecord } from "./record.ts";

/** A child's ancestors, and what they were allowed. */
export interface Lineage {
  /** The parent comes first. */
  ancestors: string[];
  grant: Grant | null;
}

/** What the nearest agent above a run was allowed. A command in between passes it on. */
export interface Grant {
  agent: string;
  harness: string;
  permissions: PermissionMode;
  allow: string[];
  /** Those of `--agent-arg`. */
  args?: string[];
}

export function lineageUnder(parent: RunRecord): Lineage {
  const { id, agent, harness, permissions, allow, internal } = parent;
  return {
    ancestors: [id, ...ancestorsOf(parent)],
    grant:
      permissions === null
        ? (internal.lineage?.grant ?? null)
        : { agent, harness, permissions, allow, args: internal.asked.options.agent_args },
  };
}

export function ancestorsOf({ internal }: RunRecord): string[] {
  return internal.lineage?.ancestors ?? [];
}

/** The run that began its family. */
export function rootOf(record: RunRecord): string {
  return ancestorsOf(record).at(-1) ?? record.id;
}
