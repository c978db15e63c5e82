import { isTrustedText } from "./comments.ts";
import type { Issue, IssueEvent, Issues } from "./issues.ts";
import type { Trust } from "./trust.ts";

export interface IssueText {
  title: string;
  body: string;
}

/**
 * An issue's title and body for an agent: as they are now where trusted people wrote them, and otherwise as they stood at
 * the `labelling`, whose maker vouched for them. Null if the forge cannot show that. Read `events` after `issue`.
 */
export async function vouchedText(
  forge: Issues,
  trust: Trust,
  { issue, events, labelling }: { issue: Issue; events: IssueEvent[]; labelling: IssueEvent },
): Promise<IssueText | null> {
  const present = await forge.issueBody(issue.number);
  const isTrusted = await isTrustedText(present, trust);
  const body = isTrusted ? present.body : await forge.issueBodyAt(issue.number, labelling.at);
  if (body === null) return null;

  const renames = events.filter((event) => event.kind === "renamed");
  const latest = renames.at(-1);
  if (isTrusted && latest?.actor && (await trust(latest.actor))) return { title: latest.to, body };
  return { title: renames.find(({ id }) => id > labelling.id)?.from ?? latest?.to ?? issue.title, body };
}
