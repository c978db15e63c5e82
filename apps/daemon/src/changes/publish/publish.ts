import { type Commit, pushBranch } from "@warden/git";
import { Redactor } from "@warden/secrets";
import type { Access } from "../../repos/workspaces/repositories.ts";
import type { OpenChange } from "../open-change.ts";
import { requireDestination } from "../remotes.ts";
import { secretsOf } from "../secrets.ts";
import type { ChangeServices } from "../services.ts";
import { signBranch } from "../sign.ts";
import { approvePush, type Consent, Objection, provenanceOf } from "./gate.ts";
import { proposeChange } from "./pull-request.ts";
import { pushSubmodules } from "./submodules.ts";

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
  if (options.verify && objection !== null) {
    throw new Objection(
      `it is saved and not pushed, since ${objection}`,
      `mend that with \`warden continue ${id} PROMPT\`, which asks the hook again`,
      "--no-verify",
    );
  }
  const commit = await signBranch(services, change, { git, use, head: tip.head, known: [tip.from] });

  const secrets = await secretsOf(services, runs, access);
  const own = {
    ...change,
    ...provenanceOf(change),
    ...destination,
    git,
    base: tip.from,
    commit,
    target: tip.target,
  };
  const { outgoing, lease, isThere, foreignPatches, into } = await approvePush(own, options, secrets);
  const inside = await pushSubmodules(services, runs, own, access, { consent: options, secrets });
  if (!isThere) {
    await changes.update(id, ({ pushed }) => ({ pushed: { ...pushed, attempted: commit, foreignPatches } }));
    await pushBranch(git, own.remote, { branch: change.branch, commit, lease, verify: options.verify });
  }
  await changes.update(id, ({ closed, pr }) => ({
    pushed: { commit, attempted: null, foreignPatches },
    // What the forge said was about the commit before.
    pr: pr && !isThere ? { ...pr, ci: null, failed_checks: [], mergeable: null } : pr,
    // What is published is wanted after all, and a merge holds only for the commit that it took.
    closed: closed?.state === "merged" && closed.head === commit ? closed : null,
  }));
  onPushed({ head: commit, remote: destination.remote.url, commits: [...inside, ...outgoing] });
  if (!options.pr) return;

  // The watch tells of its own runs in a comment, and must not open another pull request if this one was just closed.
  if (open.latest.trigger === "watch" && change.pr?.state === "open" && !options.retitle)
    return onProposed(change.pr.url);
  const proposal = { ...options, into, redactor: new Redactor(secrets) };
  const { url, number, state } = await proposeChange(services, { ...open, use }, destination, proposal);
  await changes.update(id, ({ pr, blocked, earlierPulls = [] }) => ({
    pr: { ...(pr?.number === number && pr), url, number, state },
    ...(pr && pr.number !== number && { earlierPulls: [...earlierPulls, pr.number] }),
    proposed: runs.length,
    blocked: blocked?.reason === "pr_closed" && state === "open" ? null : blocked,
  }));
  onProposed(url);
}
