import type { Authored } from "./comments.ts";

/** The issues of one repository. */
export interface Issues {
  /** The open issues that have the label, the oldest first, and no pull request. One that moves meanwhile may be missed. */
  labelledIssues(label: string): Promise<Issue[]>;
  issue(number: number): Promise<Issue>;
  /** The oldest first. */
  issueEvents(number: number): Promise<IssueEvent[]>;
  /** Its body as it is now, with who wrote that. */
  issueBody(number: number): Promise<Authored & { body: string }>;
  /** Its body as it stood at a time of the forge's clock. Null if the forge cannot show that. */
  issueBodyAt(number: number, time: string): Promise<string | null>;
}

export interface Issue {
  /** It stays the same when the repository is renamed, and differs between forges. */
  key: string;
  number: number;
  url: string;
  title: string;
  isOpen: boolean;
  /** Both forges give a pull request when they are asked for the issue of its number. */
  isPullRequest: boolean;
  labels: string[];
  /** To the second. Any event, edit or comment moves it. */
  updatedAt: string;
}

export type IssueEvent = {
  /** A later event has a greater one. */
  id: number;
  /** Null for a deleted account. */
  actor: string | null;
  at: string;
} & (
  | { kind: "labelled" | "unlabelled"; label: string }
  | { kind: "renamed"; from: string; to: string }
  | { kind: "closed" }
);

/** What GitHub and Gitea both say of an issue. */
export interface IssueReply {
  id: number;
  number: number;
  html_url: string;
  title: string;
  state: string;
  labels: (string | { name?: string })[];
  pull_request?: object | null;
  created_at: string;
  updated_at: string;
}

export function toIssue(reply: IssueReply): Issue {
  return {
    key: `${reply.id}@${Date.parse(reply.created_at)}`,
    number: reply.number,
    url: reply.html_url,
    title: reply.title,
    isOpen: reply.state === "open",
    isPullRequest: Boolean(reply.pull_request),
    labels: reply.labels.map((label) => (typeof label === "string" ? label : (label.name ?? ""))),
    updatedAt: reply.updated_at,
  };
}

/** The forge's own filter is not enough: GitHub lists pull requests too, and Gitea ignores a label that it does not know. */
export function onlyLabelled(replies: IssueReply[], label: string): Issue[] {
  const issues = new Map(replies.map(toIssue).map((issue) => [issue.number, issue]));
  return [...issues.values()]
    .filter((issue) => issue.isOpen && !issue.isPullRequest && hasLabel(issue, label))
    .sort((a, b) => a.number - b.number);
}

export function hasLabel({ labels }: Pick<Issue, "labels">, label: string): boolean {
  return labels.some((each) => isSameLabel(each, label));
}

/** GitHub does not tell upper case from lower in a label. */
export function isSameLabel(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
