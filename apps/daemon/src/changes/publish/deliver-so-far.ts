import { toWardenError, WardenError } from "@warden/base";
import type { Commit } from "@warden/git";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import type { RunRecord } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";
import { askHooks } from "../ask-hooks.ts";
import { noCommit } from "../open-change.ts";
import type { ChangeServices } from "../services.ts";
import { asTitle } from "../titles.ts";
import { begin, type Delivery, deliverTip } from "./deliver-work.ts";
import { Objection } from "./gate.ts";

/**
 * `warden deliver` for an agent whose work so far is saved. The run goes on, so its record takes only the pull request: a
 * `head` there would say that all its work is saved. The run that is returned tells what was delivered.
 */
export async function deliverSoFar(
  services: ChangeServices,
  run: GitRun,
  access: Access,
  options: Delivery & { title: string | undefined },
  actor: string,
): Promise<{ run: RunRecord; published: Commit[] }> {
  const { changes, fleet } = services;
  const { title, push, verify } = options;
  const { id } = await changes.of(run);
  if (title !== undefined) await changes.update(id, () => ({ title: asTitle(title), hasGivenTitle: true }));
  if (push && verify) await askHooks(services, run, access);

  const done = begin({ ...run.git });
  try {
    await deliverTip(services, run, access, options, done);
  } catch (error) {
    if (!(error instanceof Objection)) throw error;
    const { code, message } = toWardenError(error);
    const nextStep = `have the agent mend that and deliver again, or push it as it is with ${error.flag}`;
    throw new WardenError(code, message, nextStep, { cause: error });
  } finally {
    const { pr_url } = done.git;
    const withPull = (current: RunRecord): RunRecord =>
      amend(current, { git: current.git && { ...current.git, pr_url } });
    for (const data of done.steps) await fleet.update(run.id, withPull, { type: "delivery", actor, data });
  }
  if (push && done.git.commits === 0) throw noCommit(run, "deliver");
  return { run: amend(fleet.get(run.id) ?? run, { git: done.git }), published: done.published };
}
