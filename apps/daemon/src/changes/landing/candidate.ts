import { WardenError } from "@warden/base";
import { findTips, type Git, isAncestor, listCommits, makeCandidate } from "@warden/git";
import { Redactor } from "@warden/secrets";
import { dependenciesOf } from "../dependencies.ts";
import { describeLeaks, findUnfit } from "../find-unfit.ts";
import type { LandingChange } from "../landings.ts";
import { findLeftOut, mergedDependencies } from "../left-out.ts";
import { messagesFor } from "../messages.ts";
import type { Candidate } from "../record.ts";
import { secretsOf } from "../secrets.ts";
import type { ChangeServices } from "../services.ts";
import { signBranch } from "../sign.ts";
import type { Place } from "./target.ts";

/** Puts the change on its target's commit, away from any checkout. It throws for work that must not land with no one looking. */
export async function prepareCandidate(
  services: ChangeServices,
  change: LandingChange,
  { git, use, runs }: Place,
  { onto, ...tip }: { head: string; onto: string },
): Promise<Candidate> {
  const { from, objection, landing } = change;
  const { squash, force } = landing;
  const secrets = await secretsOf(services, runs, use);
  const [run] = runs;
  const leaks =
    force || !run
      ? []
      : await findUnfit(services, change, { git, run, access: use, from, head: tip.head, secrets });
  const unfit = leaks.filter(({ kind }) => kind !== "copied" || !squash);
  const discarded = (await dependenciesOf(services.changes, change)).find(
    (each) => each.change.closed?.state === "discarded" && each.commit !== each.change.from,
  );
  const unwanted = discarded ? `it would bring along ${discarded.change.branch}, which was discarded` : null;
  const fault = unfit.length > 0 ? describeLeaks(unfit) : (objection ?? unwanted);
  if (fault !== null && !force) throw new WardenError("conflict", fault, "mend that, or give --force");

  const head = await signBranch(services, change, { git, use, head: tip.head, known: [from, onto] });
  const withdrawn =
    run?.internal.delivery.followsRemote && from === run.git.base
      ? []
      : await findWithdrawn(git, change, onto);
  const others = [...(await mergedDependencies(services.changes, change)), ...withdrawn];
  const leftOut = await findLeftOut(git, change, head, { known: [onto], others });
  const messages = messagesFor(change, runs, new Redactor(secrets));
  return { head, onto, ...(await makeCandidate(git, { onto, head, leftOut, squash, messages })) };
}

/** The commit at which the change left its target, if the user has since taken that off the target, as by a reset. */
async function findWithdrawn(git: Git, { from, landing }: LandingChange, onto: string): Promise<string[]> {
  if (from === onto || (await isAncestor(git, from, onto))) return [];
  // A run may have begun on the remote's target, which is only ahead.
  const remotes = [...(await findTips(git, landing.target))].flatMap(([name, tip]) =>
    name === landing.target ? [] : tip,
  );
  const isPublished = (await listCommits(git, [from], remotes)).length === 0;
  return isPublished ? [] : [from];
}
