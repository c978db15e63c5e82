import { setTimeout as sleep } from "node:timers/promises";
import { WardenError } from "@warden/base";
import type { Forge, Proposal, PullRequest } from "./forge.ts";
import { ForgeError } from "./forge-error.ts";

/** One run's part of a pull request. `body` is its section, which the `key` tells from the others. */
export interface Contribution extends Proposal {
  key: string;
  /** An open pull request gets this title too. Otherwise it keeps the one that it has, which a person may have chosen. */
  retitle?: boolean;
}

const PAUSES_MS = [300, 1500];
/** GitHub refuses a longer body. */
const MAX_BODY = 65_000;

/** Opens the branch's pull request, or adds the section to the open one. It can be repeated. */
export async function propose(forge: Forge, contribution: Contribution): Promise<PullRequest> {
  for (const pauseMs of PAUSES_MS) {
    const pull = await proposeOnce(forge, contribution).catch((error: unknown) => {
      if (error instanceof ForgeError && error.isPassing) return null;
      throw error;
    });
    if (pull) return pull;
    await sleep(pauseMs);
  }
  const pull = await proposeOnce(forge, contribution);
  if (pull) return pull;
  throw new WardenError(
    "git_failed",
    `the forge says that ${contribution.branch} has a pull request, and does not list it`,
    "check that the token may read pull requests",
  );
}

/** Null if another appeared since the list was read. */
async function proposeOnce(
  forge: Forge,
  { key, retitle, ...proposal }: Contribution,
): Promise<PullRequest | null> {
  const mark = `<!-- warden run ${key} -->`;
  // The text is a user's and an agent's, and must not pass for another run's mark.
  const section = `${mark}\n${proposal.body.replaceAll("<!-- warden", "<! -- warden")}`;
  const existing = await forge.pullRequestsFrom(proposal.branch);
  const open = existing.find(({ state }) => state === "open");
  if (!open) {
    // It may have been merged before a restarted daemon came back to this.
    return existing.find(({ body }) => body.includes(mark)) ?? forge.open({ ...proposal, body: section });
  }

  const body = `${open.body}\n\n---\n\n${section}`;
  const change = {
    ...(!open.body.includes(mark) && body.length <= MAX_BODY && { body }),
    ...(retitle && open.title !== proposal.title && { title: proposal.title }),
  };
  return Object.keys(change).length > 0 ? forge.update(open, change) : open;
}
