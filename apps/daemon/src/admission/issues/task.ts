import {
  type Forge,
  type Issue,
  type IssueEvent,
  type IssueText,
  isTrustedText,
  type Trust,
} from "@warden/forges";
import { isOwnIssueComment } from "../../changes/publish/issue-comment.ts";
import type { IssueOrigin } from "../../runs/record.ts";
import type { Quoted } from "./prompt.ts";

/** An issue as it was read for one run. */
export interface IssueTask extends Quoted, Pick<IssueOrigin, "key" | "label" | "seenThrough"> {
  url: string;
}

interface Reading {
  issue: Issue;
  events: IssueEvent[];
  text: IssueText;
  /** The label that starts the run, if one does. */
  label: string | null;
}

/** Adds the comments that may reach an agent. */
export async function readIssueTask(
  forge: Forge,
  trust: Trust,
  { issue: { key, number, url }, events, text, label }: Reading,
): Promise<IssueTask> {
  const comments: IssueTask["comments"] = [];
  for (const comment of await forge.comments(number)) {
    if (!isOwnIssueComment(comment.body) && (await isTrustedText(comment, trust)))
      comments.push({ author: comment.author, body: comment.body });
  }
  return { key, number, url, label, seenThrough: events.at(-1)?.id ?? 0, ...text, comments };
}
