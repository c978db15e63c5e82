import { attemptOfSession, endPane } from "@warden/runtimes";
import type { Pane } from "@warden/tmux";
import { attemptOf } from "../fleet/places.ts";
import { amend } from "../fleet/transitions.ts";
import { needsObserving } from "../supervision/decide.ts";
import type { Survey, Tally } from "./survey.ts";

/** Removes a pane only if its name, a record and a look at its attempt all say that it is ours and finished. */
export async function tallyPanes(survey: Survey): Promise<Tally> {
  const { host, panes } = survey;
  const strays: string[] = [];
  let removed = 0;
  for (const pane of panes) {
    const verdict = await judge(survey, pane);
    if (verdict === "finished" && survey.mayClean()) {
      await endPane(host.tmux, host.table, pane);
      removed += 1;
    } else if (verdict !== "in use") {
      strays.push(pane.session);
    }
  }
  const nextStep =
    "`warden rescue ls` shows what is alive, and `warden rescue reap --all` ends the panes of no run";
  return { noun: ["pane", "panes"], total: panes.length - removed, strays, nextStep };
}

async function judge({ host, fleet }: Survey, pane: Pane): Promise<"in use" | "finished" | "stranger"> {
  const name = attemptOfSession(pane.session);
  const record = name && (await fleet.find(name.runId));
  if (!name || !record || name.number > record.attempt) return "stranger";
  if (name.number === record.attempt && needsObserving(record)) return "in use";

  const attempt = attemptOf(
    host.dataDir,
    amend(record, { attempt: name.number, internal: { process: null, bootId: null } }),
  );
  const sighting = await host.runtimes.local.observe(attempt);
  if (sighting.kind !== "gone") return "stranger";
  // If the attempt did run, the session was its own, and a pane that someone opened there goes with it.
  return pane.dead || sighting.start !== null ? "finished" : "stranger";
}
