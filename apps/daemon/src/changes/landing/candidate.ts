import { WardenError } from "@warden/base";
import { type Git, listNewObjects, makeCandidate } from "@warden/git";
import { Redactor } from "@warden/secrets";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { findUnfit } from "../merge.ts";
import { messagesFor } from "../messages.ts";
import type { Candidate } from "../record.ts";
import { secretsOf } from "../secrets.ts";
import type { ChangeServices } from "../services.ts";
import { afterSigning, signBranch } from "../sign.ts";
import type { LandingChange } from "./landings.ts";

interface Ground {
  git: Git;
  runs: GitRun[];
  access: Access;
  head: string;
  onto: string;
}

/** Puts the change on its target's commit, away from any checkout. It throws for work that must not land with no one looking. */
export async function prepareCandidate(
  services: ChangeServices,
  change: LandingChange,
  ground: Ground,
): Promise<Candidate> {
  const { git, runs, access, onto } = ground;
  const { squash, force } = change.landing;
  if (!force) await refuseObjections(git, change, ground.head);
  const head = await signBranch(git, change, ground.head, change.from, [onto]);
  await services.changes.update(change.id, (current) => afterSigning(current, ground.head, head));
  const messages = messagesFor(change, runs, new Redactor(await secretsOf(services, runs, access)));
  return {
    head,
    onto,
    ...(await makeCandidate(git, { onto, head, snapshot: change.snapshot, squash, messages })),
  };
}

async function refuseObjections(git: Git, change: LandingChange, head: string): Promise<void> {
  const { objection, leaks, from, landing } = change;
  const present = new Set(
    leaks.length === 0 ? [] : (await listNewObjects(git, head, [from])).map(({ id }) => id),
  );
  const found = [
    ...(objection?.commit === head ? [objection.text] : []),
    ...leaks.filter(({ object, isCopy }) => present.has(object) && !isCopy).map(({ text }) => text),
    ...(await findUnfit(git, change, { from, head, isSquash: landing.squash })).map(({ text }) => text),
  ];
  if (found.length > 0)
    throw new WardenError("conflict", listFiles([...new Set(found)]), "mend that, or give --force");
}
