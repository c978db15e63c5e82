import { WardenError } from "@warden/base";
import { connectForge, type Forge, type PullRequest, propose } from "@warden/forges";
import type { Redactor } from "@warden/secrets";
import type { Repositories, RepositoryUse } from "../../repos/workspaces/repositories.ts";
import { pullRequestText, redacted, titleOf } from "../messages.ts";
import type { OpenChange } from "../open-change.ts";
import type { Destination } from "../remotes.ts";
import type { ChangeServices } from "../services.ts";
import { findBranchBelow } from "./stack.ts";

interface Proposal {
  /** The branch that it is to go into. */
  into: string | null;
  draft: boolean;
  retitle: boolean;
  redactor: Redactor;
}

/** Opens the pull request of a change that is pushed, or tells the open one of the runs that it has not heard of. */
export async function proposeChange(
  { repositories, changes }: Pick<ChangeServices, "repositories" | "changes">,
  { change, runs, latest, use }: OpenChange,
  destination: Destination,
  { into, draft, retitle, redactor }: Proposal,
): Promise<PullRequest> {
  if (into === null) {
    const { url } = destination.upstream ?? destination.remote;
    throw new WardenError(
      "git_failed",
      `${url} has no branch for a pull request to go into`,
      "push the base there",
    );
  }
  const told = runs.map((run) => redacted(run, redactor));
  const sections = told.map((run, index) =>
    run.started_at === null || run.trigger === "watch" ? "" : pullRequestText(run, index === 0),
  );
  const body = sections
    .slice(Math.min(change.proposed, runs.length - 1))
    .filter(Boolean)
    .join("\n\n---\n\n");
  const text = { title: redactor.text(titleOf(change, told)), body: redactor.text(body) };
  const forge = await forgeOf(repositories, use, destination);
  // The branches of a fork cannot be the base of a pull request upstream.
  const isNew = change.pr?.state !== "open" && destination.upstream === null;
  const base = (isNew && (await findBranchBelow(changes, forge, change))) || into;
  return propose(forge, { key: latest.id, branch: change.branch, base, draft, retitle, ...text });
}

export async function forgeOf(
  repositories: Repositories,
  use: RepositoryUse,
  { remote, upstream }: Destination,
): Promise<Forge> {
  const hints = await repositories.hintsOf(use, [remote, upstream]);
  return connectForge(upstream ?? remote, hints, repositories.tokenSources(use), remote);
}
