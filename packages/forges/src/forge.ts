import type { Comments } from "./comments.ts";
import type { Issues } from "./issues.ts";
import type { Progress } from "./progress.ts";

export interface PullRequest {
  number: number;
  url: string;
  title: string;
  body: string;
  state: "open" | "merged" | "closed";
  /** The commit that it proposes, or that it had when it was merged or closed. */
  head: string;
  isDraft: boolean;
}

/** Who is who on a forge. A look that fails throws, so that it is never taken for an answer. */
export interface People {
  /** The login of the token's user. */
  ownLogin(): Promise<string>;
  /** Whether that login may push to the repository. */
  canWrite(login: string): Promise<boolean>;
}

export interface Proposal {
  branch: string;
  base: string;
  title: string;
  body: string;
  draft?: boolean;
}

/** The pull requests into one repository, from itself or from one fork of it. Every failure is a `WardenError`. */
export interface Forge extends People, Comments, Progress, Issues {
  /** Any that is open, and at least the latest closed ones. */
  pullRequestsFrom(branch: string): Promise<PullRequest[]>;
  pullRequest(number: number): Promise<PullRequest>;
  /** Null if the branch has an open one already. */
  open(proposal: Proposal): Promise<PullRequest | null>;
  /** A draft stays a draft. */
  update(pull: PullRequest, change: Partial<Pick<PullRequest, "title" | "body">>): Promise<PullRequest>;
}

export type ForgeKind = "github" | "gitea";

export interface RepositoryName {
  owner: string;
  repo: string;
}

export interface ForgeSite extends RepositoryName {
  kind: ForgeKind;
  /** Where its web pages are, with no final slash. */
  url: string;
}

/** What GitHub and Gitea both say of a pull request. */
export interface PullRequestReply {
  number: number;
  html_url: string;
  title: string;
  body: string | null;
  state: string;
  merged_at: string | null;
  draft?: boolean;
  /** Its repository is null once a fork has been deleted. */
  head: { sha: string; label: string; repo: { full_name: string } | null };
}

export const FORGE_DEADLINE_MS = 30_000;

export function toPullRequest(reply: PullRequestReply): PullRequest {
  const { number, html_url, title, body, state, merged_at, draft = false, head } = reply;
  return {
    number,
    url: html_url,
    title,
    body: body ?? "",
    state: state === "open" ? "open" : merged_at ? "merged" : "closed",
    head: head.sha,
    isDraft: draft,
  };
}

/** Neither forge tells upper case from lower in these names. */
export function fullNameOf({ owner, repo }: RepositoryName): string {
  return `${owner}/${repo}`.toLowerCase();
}
