import { type Commit, changedSubmodules, openSource, pushBranch, sharingCredential } from "@warden/git";
import { Redactor } from "@warden/secrets";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { workspaceFor } from "../../repos/workspaces/workspace.ts";
import type { OpenChange } from "../open-change.ts";
import { secretsOf } from "../secrets.ts";
import type { ChangeServices } from "../services.ts";
import { afterSigning, signBranch } from "../sign.ts";
import { type Candidate, type Consent, clear, Objection } from "./gate.ts";
import { proposeChange } from "./pull-request.ts";
import { requireDestination } from "./remotes.ts";

export interface PublishOptions extends Consent {
  pr: boolean;
  draft: boolean;
  /** An open pull request gets the change's title too. */
  retitle: boolean;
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

  const proposal = { ...options, into: pushes.at(-1)?.into ?? null, redactor: new Redactor(secrets) };
  const { url, number, state } = await proposeChange(repositories, { ...open, use }, destination, proposal);
  await changes.update(id, () => ({ pr: { url, number, state }, proposed: runs.length }));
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
