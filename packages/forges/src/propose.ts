import { setTimeout as sleep } from "node:timers/promises";
import { WardenError } from "@warden/base";
import type { Forge, Proposal } from "./forge.ts";
import { ForgeError } from "./forge-error.ts";

/** One run's part of a pull request. `body` is its section, which the `key` tells from the others. */
export interface Contribution extends Proposal {
  key: string;
}

const PAUSES_MS = [300, 1500];
/** GitHub refuses a longer body. */
const MAX_BODY = 65_000;

/** Opens the branch's pull request, or adds the section to the open one. It can be repeated. Gives the URL. */
export async function propose(forge: Forge, contribution: Contribution): Promise<string> {
  for (const pauseMs of PAUSES_MS) {
    const url = await proposeOnce(forge, contribution).catch((error: unknown) => {
      if (error instanceof ForgeError && error.isPassing) return null;
      throw error;
    });
    if (url !== null) return url;
    await sleep(pauseMs);
  }
  const url = await proposeOnce(forge, contribution);
  if (url !== null) return url;
  throw new WardenError(
    "git_failed",
    `the forge says that ${contribution.branch} has a pull request, and does not list it`,
    "check that the token may read pull requests",
  );
}

/** Null if another appeared since the list was read. */
async function proposeOnce(forge: Forge, { key, ...proposal }: Contribution): Promise<string | null> {
  const mark = `<!-- warden run ${key} -->`;
  // The text is a user's and an agent's, and must not pass for another run's mark.
  const section = `${mark}\n${proposal.body.replaceAll("<!-- warden", "<! -- warden")}`;
  const existing = await forge.pullRequestsFrom(proposal.branch);
  const open = existing.find(({ isOpen }) => isOpen);
  // Also a closed one: it may have been merged before a restarted daemon came back to this.
  const done = (open ? [open] : existing).find(({ body }) => body.includes(mark));
  if (done) return done.url;
  if (!open) return (await forge.open({ ...proposal, body: section }))?.url ?? null;

  const body = `${open.body}\n\n---\n\n${section}`;
  if (body.length <= MAX_BODY) await forge.setBody(open.number, body);
  return open.url;
}
