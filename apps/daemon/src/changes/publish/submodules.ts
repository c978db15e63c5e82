import { type Commit, changedSubmodules, openSource, pushBranch, sharingCredential } from "@warden/git";
import type { Secret } from "@warden/secrets";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { workspaceFor } from "../../repos/workspaces/workspace.ts";
import { requireDestination } from "../remotes.ts";
import type { ChangeServices } from "../services.ts";
import { approvePush, type Candidate, type Consent } from "./gate.ts";

/** These go before `outer`, or that would name commits that no one else can get. None is pushed unless all may be. */
export async function pushSubmodules(
  services: ChangeServices,
  [run]: GitRun[],
  outer: Candidate,
  access: Access,
  { consent, secrets }: { consent: Consent; secrets: Secret[] },
): Promise<Commit[]> {
  if (!run) return [];
  const published: Commit[] = [];
  const { findRemote, mirrorOf } = workspaceFor(services, run, access);
  const source = await openSource(outer.git, findRemote);
  const pushes: (Candidate & { lease: string | null })[] = [];
  for (const work of await changedSubmodules({ ...outer, source }, mirrorOf)) {
    const { git } = work.source;
    // It may be on another host, of which the project's forge and credential say nothing.
    const use = { ...access, repo: git.dir, project: null, forge: null, pr: false, hasCredential: false };
    const { remote } = await requireDestination(services.repositories, use, null);
    const candidate = {
      ...work,
      git,
      target: null,
      remote: sharingCredential(outer.remote, remote),
      upstream: null,
      borrowed: [work.base],
      pushed: { commit: null, attempted: null, foreignPatches: [] },
      snapshot: null,
      saved: { from: work.base, head: work.commit },
      isSandboxed: outer.isSandboxed,
    };
    const { lease, isThere, outgoing } = await approvePush(candidate, consent, secrets);
    published.push(...outgoing);
    if (!isThere) pushes.push({ ...candidate, lease });
  }
  for (const push of pushes) await pushBranch(push.git, push.remote, { ...push, verify: consent.verify });
  return published;
}
