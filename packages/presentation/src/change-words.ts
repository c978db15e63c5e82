import { abridge, countOf, plainLine } from "@warden/base";
import type { Change, ChangeState } from "@warden/protocol";

const MAX_CONFLICTS_SHOWN = 3;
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

export const CHANGE_GLYPHS: Record<ChangeState, string> = {
  blocked: "!",
  ready: "◆",
  landing: "↓",
  working: "●",
  empty: "○",
  merged: "✓",
  discarded: "⊘",
};

export function awaitsPerson({ state }: Change): boolean {
  return state === "blocked" || state === "ready";
}

export function nameOfChange({ id, name }: Change): string {
  return abridge(plainLine(name ?? id), 40);
}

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

/** One line for each branch that it conflicts with. A change among `known` is called by its name. */
export function describeConflicts({ conflicts }: Change, known: Change[] = []): string[] {
  return conflicts.map((each) => {
    const other = known.find(({ id }) => id === each.change_id);
    const name = other ? nameOfChange(other) : (each.change_id ?? each.with);
    const more = each.files.length > 3 ? `, and ${each.files.length - 3} more` : "";
    return `conflicts with ${name} in ${each.files.slice(0, 3).join(", ")}${more}`;
  });
}

/** As `describeConflicts`, for where there is room for only a few lines. */
export function summariseConflicts(change: Change, known: Change[] = []): string[] {
  const { conflicts } = change;
  const more = conflicts.length - MAX_CONFLICTS_SHOWN;
  return [
    ...describeConflicts({ ...change, conflicts: conflicts.slice(0, MAX_CONFLICTS_SHOWN) }, known),
    ...(more > 0 ? [`conflicts with ${more} more`] : []),
  ];
}
