import { isWardenError, WardenError } from "@warden/base";
import { findCommits, isAncestor } from "@warden/git";
import { isClosed } from "@warden/protocol";
import type { Dispatcher } from "../../admission/dispatch/dispatcher.ts";
import { leftOfCap } from "../../changes/asked-for.ts";
import { findUnpassed } from "../../changes/check-of.ts";
import { findOnto, type Place } from "../../changes/landing/target.ts";
import type { LandingChange, LandingQueue } from "../../changes/landings.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { type GitRun, useOf } from "../../repos/workspaces/git-run.ts";
import { takesFollowUp } from "../../runs/conversation.ts";
import type { RunRecord } from "../../runs/record.ts";
import { type Ground, roundStep, type Turn, trialStep } from "./reconcile.ts";

export const LANDING = "landing";

/** Finds the change whose turn it is: the first that is not waiting for a person. Null if all are. */
export async function observeTurn(
  services: ChangeServices,
  dispatcher: Dispatcher,
  queue: LandingQueue,
): Promise<Turn | null> {
  const change = queue.changes.find(({ runs }) => !awaitsPerson(services.fleet.get(runs.at(-1) ?? "")));
  if (!change) return null;
  const { landing } = change;
  const started = (step: string): Promise<RunRecord | null> =>
    dispatcher.findStarted(`${LANDING}:${landing.key}`, step);
  const [trial, nextRound] = [await started(trialStep(landing)), await started(roundStep(landing))];
  const runs = await services.changes.runsOf(change);
  const latest = runs.at(-1);
  if (!latest) return null;

  const isBusy = !isClosed(latest.state) || (trial !== null && !isClosed(trial.state));
  const ground = isBusy
    ? null
    : await readGround(services, change, runs).catch((error: unknown) => {
        if (isWardenError(error, "git_failed", "conflict", "bad_input")) return { fault: error.message };
        throw error;
      });
  const hasAgent = runs.some(takesFollowUp);
  return { change, latest, trial, nextRound, hasAgent, leftUsd: leftOfCap(runs), ground };
}

export async function placeOf(
  services: ChangeServices,
  { landing }: LandingChange,
  runs: GitRun[],
): Promise<Place> {
  const [run, saved] = [runs.at(-1), services.landings.environmentsOf(landing)];
  if (!run || !saved) throw new WardenError("conflict", "its saved environment is gone", "land it again");
  const use = useOf(run, { env: saved.env, umask: landing.umask });
  return { git: await services.repositories.open(use), use, runs };
}

/** The queue waits for the runs that it has started itself, unless one of those needs someone. */
function awaitsPerson(open: RunRecord | undefined): boolean {
  if (open === undefined) return false;
  return open.trigger === "landing"
    ? open.state === "interrupted" || open.question !== null
    : open.state !== "finishing";
}

async function readGround(services: ChangeServices, change: LandingChange, runs: GitRun[]): Promise<Ground> {
  const place = await placeOf(services, change, runs);
  const { git } = place;
  const commit = change.landing.candidate?.commit ?? null;
  const [onto, [head = null, candidate = null]] = await Promise.all([
    findOnto(services, change, place),
    findCommits(git, [`refs/heads/${change.branch}`, ...(commit === null ? [] : [commit])]),
  ]);
  const isUnmoved = onto === change.landing.candidate?.onto;
  const isLanded =
    candidate !== null &&
    onto !== null &&
    (onto === candidate || (!isUnmoved && (await isAncestor(git, candidate, onto))));
  return { head, onto, isLanded, isRed: findUnpassed(runs, head) !== null };
}
