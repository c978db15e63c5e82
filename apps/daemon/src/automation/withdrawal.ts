import { hasLabel, type Issue, type IssueEvent, isSameLabel } from "@warden/forges";
import type { IssueOrigin } from "../runs/record.ts";

/** Why an issue no longer wants its work. The events count too, since it may have been reopened or labelled again between two looks. */
export function withdrawalOf(
  { label, seenThrough }: Pick<IssueOrigin, "label" | "seenThrough">,
  issue: Issue,
  events: IssueEvent[],
): string | null {
  const since = events.filter(({ id }) => id > seenThrough);
  if (!issue.isOpen || since.some(({ kind }) => kind === "closed")) return "the issue was closed";
  if (label === null) return null;
  const wasRemoved = since.some((event) => event.kind === "unlabelled" && isSameLabel(event.label, label));
  return wasRemoved || !hasLabel(issue, label) ? "the issue's label was removed" : null;
}
