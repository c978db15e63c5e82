import { WardenError } from "@warden/base";
import { connectForge, propose } from "@warden/forges";
import { type Commit, changedSubmodules, openSource, pushBranch, sharingCredential } from "@warden/git";
import { Redactor } from "@warden/secrets";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { workspaceFor } from "../../repos/workspaces/workspace.ts";
import { pullRequestText, redacted, titleOf } from "../messages.ts";
import type { OpenChange } from "../open-change.ts";
import { numberOfPullRequest } from "../record.ts";
import { secretsOf } from "../secrets.ts";
import type { ChangeServices } from "../services.ts";
import { afterSigning, signBranch } from "../sign.ts";
import { type Candidate, type Consent, clear, Objection } from "./gate.ts";
import { type Destination, requireDestination } from "./remotes.ts";

export interface PublishOptions extends Consent {
  pr: boolean;
  draft: boolean;
}

export interface Publication {
  onPushed(push: { head: string; remote: string; commits: Commit[] }): void;
  onProposed(url: string): void;
}

/**
 * The one way by which work leaves this machine. It pushes the change's tip, and proposes it if asked to. It can be repeated,
 * and pushes nothing unless all of it may go.
 */
export async function publish(
  services: ChangeServices,
  open: OpenChange & { tip: { head: string } },
  access: Access,
  options: PublishOptions,
  { onPushed, onProposed }: Publication,
): Promise<void> {
  const { changes, repositories } = services;
  const { change, runs, git, tip } = open;
  const { id, objection } = change;
  const use = { ...open.use, pr: options.pr || open.use.pr };
  const destination = await requireDestination(repositories, use, tip.target);
  if (options.verify && objection?.commit === tip.head)
    throw new Objection(
      `it is saved and not pushed, since ${objection.text}`,
      `mend that with \`warden continue ${id}\` or by hand`,
      "--no-verify",
    );
  const commit = await signBranch(git, change, tip.head, tip.from);
  await changes.update(id, (current) => afterSigning(current, tip.head, commit));

  const secrets = await secretsOf(services, runs, access);
  const own = { ...change, ...destination, git, base: tip.from, commit, target: tip.target };
  // Submodules come first, or the pushed branch would name commits that no one else can get.
  const pushes = [];
  for (const candidate of [...(await submodulesOf(services, open, own, access)), own])
    pushes.push({ candidate, ...(await clear(candidate, options, secrets)) });
  for (const { candidate, outgoing, lease, isThere, others } of pushes) {
    const isOwn = candidate === own;
    if (isOwn && !isThere)
      await changes.update(id, ({ pushed }) => ({ pushed: { ...pushed, attempted: commit, others } }));
    if (!isThere)
      await pushBranch(candidate.git, candidate.remote, { ...candidate, lease, verify: options.verify });
    if (!isOwn) continue;
    await changes.update(id, () => ({ pushed: { commit, attempted: null, others } }));
    onPushed({ head: commit, remote: destination.remote.url, commits: outgoing });
  }
  if (!options.pr) return;

  const into = pushes.at(-1)?.into ?? null;
  const url = await openPullRequest(services, { ...open, use }, destination, {
    into,
    draft: options.draft,
    redactor: new Redactor(secrets),
  });
  await changes.update(id, () => ({
    pr: { url, number: numberOfPullRequest(url), state: "open" },
    proposed: runs.length,
  }));
  onProposed(url);
}

async function submodulesOf(
  services: ChangeServices,
  { latest }: OpenChange,
  outer: Candidate,
  access: Access,
): Promise<Candidate[]> {
  const { findRemote, mirrorOf } = workspaceFor(services, latest, access);
  const source = await openSource(outer.git, findRemote);
  const candidates: Candidate[] = [];
  for (const work of await changedSubmodules({ ...outer, source }, mirrorOf)) {
    const { git } = work.source;
    // It may be on another host, of which the project's forge and credential say nothing.
    const use = { ...access, repo: git.dir, project: null, forge: null, pr: false, hasCredential: false };
    const { remote } = await requireDestination(services.repositories, use, null);
    candidates.push({
      ...work,
      git,
      target: null,
      remote: sharingCredential(outer.remote, remote),
      upstream: null,
      borrowed: [work.base],
      pushed: { commit: null, attempted: null, others: [] },
      leaks: [],
      isSandboxed: outer.isSandboxed,
    });
  }
  return candidates;
}

async function openPullRequest(
  { repositories }: ChangeServices,
  { change, runs, latest, use }: OpenChange,
  { remote, upstream }: Destination,
  { into, draft, redactor }: { into: string | null; draft: boolean; redactor: Redactor },
): Promise<string> {
  const home = upstream ?? remote;
  if (into === null)
    throw new WardenError(
      "git_failed",
      `${home.url} has no branch for a pull request to go into`,
      "push the base there",
    );
  const forge = await connectForge(home, repositories.hintsOf(use), repositories.tokenSources(use));
  const told = runs.map((run) => redacted(run, redactor));
  const sections = told.map((run, index) =>
    run.started_at === null ? "" : pullRequestText(run, index === 0),
  );
  const body = sections
    .slice(Math.min(change.proposed, runs.length - 1))
    .filter(Boolean)
    .join("\n\n---\n\n");
  const text = { title: redactor.text(titleOf(change, told)), body: redactor.text(body) };
  return propose(forge, { key: latest.id, branch: change.branch, base: into, ...text });
}
