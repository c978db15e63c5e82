import { WardenError } from "@warden/base";
import { makeCandidate } from "@warden/git";
import { Redactor } from "@warden/secrets";
import { describeLeaks, findUnfit } from "../find-unfit.ts";
import type { LandingChange } from "../landings.ts";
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
  const { from, snapshot, objection, landing } = change;
  const { squash, force } = landing;
  const secrets = await secretsOf(services, runs, use);
  const [run] = runs;
  const leaks =
    force || !run
      ? []
      : await findUnfit(services, change, { git, run, access: use, from, head: tip.head, secrets });
  const unfit = leaks.filter(({ kind }) => kind !== "copied" || !squash);
  const fault = unfit.length > 0 ? describeLeaks(unfit) : objection;
  if (fault !== null && !force) throw new WardenError("conflict", fault, "mend that, or give --force");

  const head = await signBranch(services, change, { git, use, head: tip.head, known: [from, onto] });
  const messages = messagesFor(change, runs, new Redactor(secrets));
  return { head, onto, ...(await makeCandidate(git, { onto, head, snapshot, squash, messages })) };
}
