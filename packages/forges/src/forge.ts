export interface PullRequest {
  number: number;
  url: string;
  body: string;
  isOpen: boolean;
}

export interface Proposal {
  branch: string;
  base: string;
  title: string;
  body: string;
}

/** One repository on a forge. Every failure is a `ForgeError`. */
export interface Forge {
  /** Those from a branch of the repository itself: any that is open, and at least the latest closed ones. */
  pullRequestsFrom(branch: string): Promise<PullRequest[]>;
  /** Null if the branch has an open one already. */
  open(proposal: Proposal): Promise<PullRequest | null>;
  setBody(number: number, body: string): Promise<void>;
}

export type ForgeKind = "github" | "gitea";

export interface ForgeSite {
  kind: ForgeKind;
  /** Where its web pages are, with no final slash. */
  url: string;
  owner: string;
  repo: string;
}

/** What GitHub and Gitea both say of a pull request. */
export interface PullRequestReply {
  number: number;
  html_url: string;
  body: string | null;
  state: string;
}

export const FORGE_DEADLINE_MS = 30_000;

export function toPullRequest({ number, html_url, body, state }: PullRequestReply): PullRequest {
  return { number, url: html_url, body: body ?? "", isOpen: state === "open" };
}
