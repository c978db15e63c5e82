import { WardenError } from "@warden/base";
import { isClosed, type VisitBody } from "@warden/protocol";
import type { Runtime } from "@warden/runtimes";
import { forbiddenByState } from "../../runs/allowed.ts";
import { progressOf } from "../../runs/check-progress.ts";
import { runLabel } from "../../runs/lookup.ts";
import type { RunRecord } from "../../runs/record.ts";

export type WayIn = "own workspace" | "new workspace" | { waitingFor: string };

/** Says where a visit to this run goes, or throws the reason why there can be none. */
export function chooseWayIn(
  run: RunRecord,
  { isRemote }: Pick<Runtime, "isRemote">,
  kind: VisitBody["kind"],
): WayIn {
  const { id, state, git } = run;
  const refuse = (problem: string, nextStep: string): WardenError =>
    new WardenError("conflict", `${runLabel(run)} ${problem}`, nextStep);
  const isEditor = kind === "editor";

  if (run.internal.delivery?.isTrial)
    throw refuse("only checks a change for its landing, and keeps nothing", "go into a run of that change");
  if (isClosed(state)) {
    if (!git) throw refuse("has ended, and had no workspace", `it worked directly in ${run.cwd}`);
    if (isRemote && !isEditor) {
      throw refuse(
        "has ended, and its pod with it",
        `start another on its branch with \`warden continue ${id} -- sleep 3600\`, and go into that`,
      );
    }
    return "new workspace";
  }
  if (state === "finishing") return { waitingFor: "its work to be saved" };
  if (isEditor && run.sandboxed) {
    throw refuse(
      "is at work in a sandbox, and an editor on this machine would obey the git config that it can write",
      `edit inside with \`warden shell ${id}\`, or open the editor once it has ended`,
    );
  }
  if (state === "starting") return { waitingFor: run.detail ?? "it to start" };
  if (run.started_at === null || git?.workspace === null)
    throw forbiddenByState(run, "it has not started, so it has no workspace yet");
  if (isRemote && state !== "running") throw forbiddenByState(run, "it has no pod now");
  // What is written between a check and the saving of the work would undo a pass, so the wait lasts until both are over.
  if (state === "running" && progressOf(run).stage !== "work") return { waitingFor: "its check to end" };
  return "own workspace";
}
