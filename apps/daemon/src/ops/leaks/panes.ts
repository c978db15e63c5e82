import { attemptOfSession, endPane } from "@warden/runtimes";
import type { Pane } from "@warden/tmux";
import { needsObserving } from "../../execution/supervision/decide.ts";
import { attemptOf } from "../../runs/places.ts";
import { amend } from "../../runs/transitions.ts";
import type { Survey, Tally } from "./survey.ts";

/** Removes a pane only if its name, a record and a look at its attempt all say that it is ours and finished. */
export async function tallyPanes(survey: Survey): Promise<Tally> {
  const { tmux, table, panes } = survey;
  const strays: string[] = [];
  let removed = 0;
  for (const pane of panes) {
    const verdict = await judge(survey, pane);
    if (verdict === "finished" && survey.mayClean()) {
      await endPane(tmux, table, pane);
      removed += 1;
    } else if (verdict !== "in use") {
      strays.push(pane.session);
    }
  }
  const nextStep =
    "`warden rescue ls` shows what is alive, and `warden rescue reap --all` ends the panes of no run";
  return { noun: ["pane", "panes"], total: panes.length - removed, strays, nextStep };
}

async function judge(
  { dataDir, runtimes, fleet }: Survey,
  pane: Pane,
): Promise<"in use" | "finished" | "stranger"> {
  const name = attemptOfSession(pane.session);
  const record = name && (await fleet.find(name.runId));
  if (!name || !record || name.number > record.attempt) return "stranger";
  if (name.number === record.attempt && needsObserving(record)) return "in use";

  const attempt = attemptOf(
    dataDir,
    amend(record, { attempt: name.number, internal: { process: null, bootId: null } }),
  );
  const status = await runtimes.local.observe(attempt);
  if (status.kind !== "gone") return "stranger";
  // If the attempt did run, the session was its own, and a pane that someone opened there goes with it.
  return pane.dead || status.start !== null ? "finished" : "stranger";
}
