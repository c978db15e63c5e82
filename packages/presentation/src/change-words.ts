import { countOf } from "@warden/base";
import type { Change, ChangeState } from "@warden/protocol";

const BY_NEED: ChangeState[] = ["blocked", "ready", "landing", "working", "empty", "merged", "discarded"];

export const CHANGE_STYLES = {
  blocked: "red",
  ready: "green",
  landing: "cyan",
  working: "cyan",
  empty: "dim",
  merged: "dim",
  discarded: "dim",
} as const satisfies Record<ChangeState, string>;

/** Those that need someone come first, and among equals the last updated. */
export function byNeed(a: Change, b: Change): number {
  return BY_NEED.indexOf(a.state) - BY_NEED.indexOf(b.state) || b.updated_at.localeCompare(a.updated_at);
}

/** As in "3 files +40 -2". */
export function sizeOf({ stat: { files, added, deleted } }: Change): string {
  return files === 0 ? "" : `${countOf(files, "file")} +${added} -${deleted}`;
}

/** How far it has gone towards its remote. */
export function remoteStateOf({ pr, pushed, head }: Change): string {
  const behind = pushed !== null && pushed !== head ? ", not up to date" : "";
  if (pr) return `#${pr.number}${pr.state === "open" ? behind : ` ${pr.state}`}`;
  return pushed === null ? "" : `pushed${behind}`;
}

/** One line for each branch that it conflicts with. */
export function describeConflicts({ conflicts }: Change): string[] {
  return conflicts.map((each) => {
    const more = each.files.length > 3 ? `, and ${each.files.length - 3} more` : "";
    return `conflicts with ${each.change_id ?? each.with} in ${each.files.slice(0, 3).join(", ")}${more}`;
  });
}
