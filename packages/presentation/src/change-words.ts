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
export function sizeOf({ stat: { files, added, deleted } }: Pick<Change, "stat">): string {
  return files === 0 ? "" : `${countOf(files, "file")} +${added} -${deleted}`;
}

/** How far it has gone towards its remote. */
export function remoteStateOf({ pr, pushed, head }: Change): string {
  const behind = pushed !== null && pushed !== head ? ", not up to date" : "";
  if (pr?.state === "open") return `#${pr.number}${behind || (progressOf(pr)[0]?.replace(/^/, " ") ?? "")}`;
  if (pr) return `#${pr.number} ${pr.state}`;
  return pushed === null ? "" : `pushed${behind}`;
}

/** All that is known of its pull request, as in "#7 open, CI failed (tests), approved". */
export function describePullRequest({ pr, pushed, head }: Change): string {
  if (!pr) return "";
  if (pr.state !== "open") return `#${pr.number} ${pr.state}`;
  const failed = `CI failed (${pr.failed_checks.map(plainLine).join(", ")})`;
  return [
    `#${pr.number} open`,
    ...(pushed !== null && pushed !== head ? ["not up to date"] : []),
    ...progressOf(pr).map((words) => (words === "CI failed" ? failed : words)),
  ].join(", ");
}

export function describeWatch({ watch }: Change): string {
  if (!watch) return "";
  const { land, rounds, max_rounds, expires_at } = watch;
  return `${rounds} of ${countOf(max_rounds, "round")} used, until ${expires_at.slice(0, 10)}${land ? "; the forge is to merge it" : ""}`;
}

/** What stands in the way comes first. */
function progressOf({ ci, review, mergeable }: NonNullable<Change["pr"]>): string[] {
  return [
    mergeable === "conflict" && "conflict",
    ci === "failed" && "CI failed",
    review === "changes_requested" && "changes requested",
    ci === "pending" && "CI pending",
    ci === "passed" && "CI passed",
    review === "approved" && "approved",
    mergeable === "blocked" && "not mergeable yet",
    mergeable === "yes" && "no conflict",
  ].filter((words) => words !== false);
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
