import fs from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { dayOf } from "@warden/base";
import { eachNameIn } from "@warden/files";
import { isRunId } from "@warden/protocol";
import { ARCHIVED_SUFFIX } from "@warden/run-folder";
import { isDue } from "../archive/calendar.ts";
import { IdSet } from "./id-set.ts";
import type { Survey, Tally } from "./survey.ts";

const NAMES_PER_TURN = 100;
// A change within the same tick of the filesystem's clock leaves the time as it was.
const COARSEST_CLOCK_MS = 2000;
const OVERDUE = {
  why: "overdue for the archive",
  nextStep: "`warden archive` bundles old folders, or says why it cannot",
};
const UNRECORDED = {
  why: "no record",
  nextStep:
    "`warden rescue logs RUN` reads a folder that has no record; delete it once you have what you need",
};

/** Counts run folders. A busy day leaves very many, so it remembers when each closed run ended, and little else. */
export class RunFolderCount {
  /** The folders that the archive had set aside for removal, at the last count. */
  setAside: string[] = [];
  private endedOn = new Map<string, IdSet>();
  /** A count that found nothing amiss holds until a folder comes or goes, or the day ends. */
  private clean: { asOf: string; tally: Tally } | null = null;

  async tally(survey: Survey): Promise<Tally> {
    const changedAt = fs.statSync(survey.dataDir.runs, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const now = Date.now();
    const today = dayOf(now);
    const asOf = `${today} ${changedAt}`;
    if (this.clean?.asOf === asOf) return this.clean.tally;

    const tally = await this.count(survey, today);
    const isClean = tally.strays.length === 0 && ![...this.endedOn.keys()].some((day) => isDue(day, today));
    this.clean = isClean && now - changedAt > COARSEST_CLOCK_MS ? { asOf, tally } : null;
    return tally;
  }

  private async count({ dataDir, fleet, archivist }: Survey, today: string): Promise<Tally> {
    const { runs } = dataDir;
    const known = [...this.endedOn];
    const endedOn = new Map<string, IdSet>();
    const setAside: string[] = [];
    const strays: string[] = [];
    const nextSteps = new Set<string>();
    let total = 0;
    for (const name of eachNameIn(runs)) {
      if (name.endsWith(ARCHIVED_SUFFIX)) {
        setAside.push(name);
        continue;
      }
      if (++total % NAMES_PER_TURN === 0) await nextTurn();
      if (fleet.get(name)) continue;
      const day =
        isRunId(name) &&
        (known.find(([, ids]) => ids.has(name))?.[0] ??
          (await fleet.find(name))?.ended_at?.slice(0, today.length));
      if (day) endedOn.set(day, (endedOn.get(day) ?? new IdSet()).add(name));
      const stray = day ? archivist.isAtRest && isDue(day, today) && OVERDUE : UNRECORDED;
      if (!stray || !fs.existsSync(path.join(runs, name))) continue;
      strays.push(`${path.join(runs, name)} (${stray.why})`);
      nextSteps.add(stray.nextStep);
    }
    this.endedOn = endedOn;
    this.setAside = setAside;
    return {
      noun: ["run folder", "run folders"],
      total,
      strays: strays.sort(),
      nextStep: [...nextSteps].join("; "),
    };
  }
}
