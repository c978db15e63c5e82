import type { NewNotification } from "@warden/notify";
import type { SkippedIssue } from "@warden/protocol";

export function skippedIssueNotification(
  project: string,
  { number, url, reason }: SkippedIssue,
): NewNotification {
  const text = `issue #${number} of "${project}" gets no run: ${reason} ${url}`;
  return { event: "issue_skipped", text, data: { project, number, url, reason }, secrets: [] };
}
