import fs from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { dayOf, toWardenError } from "@warden/base";
import { eachNameIn, replaceFile } from "@warden/files";
import { type ArchiveReport, isClosed, isRunId } from "@warden/protocol";
import {
  archiveDay,
  archiveLeftovers,
  bundledDays,
  bundleOf,
  runFolder,
  type Tiers,
} from "@warden/run-folder";
import type { Fleet } from "../../runs/fleet.ts";
import { DamagedEvents } from "../../runs/output/event-file.ts";
import type { EventLog } from "../../runs/output/event-log.ts";
import { isDue, isOld } from "./calendar.ts";

export interface ArchiveParts {
  tiers: Tiers;
  fleet: Fleet;
  events: EventLog;
}

const LOOKUPS_PER_TURN = 100;

/** Does all that is due as of `today`. It goes by what is on disk, so it also makes up for missed and broken passes. */
export async function archivePass(
  parts: ArchiveParts,
  today: string,
  signal: AbortSignal,
): Promise<ArchiveReport> {
  const { tiers } = parts;
  const report: ArchiveReport = { as_of: today, bundles: [], problems: [] };
  function note(what: string, thrown: unknown): void {
    const { message, nextStep } = toWardenError(thrown);
    report.problems.push({ error: `${what}: ${message}`, next_step: nextStep });
  }

  for (const leftover of archiveLeftovers(tiers))
    await fs.promises
      .rm(leftover, { recursive: true, force: true })
      .catch((error) => note("a leftover stays", error));

  for (const [day, ids] of await dueDays(parts, today, signal)) {
    try {
      const bundled = await archiveDay(tiers, {
        day,
        ids,
        signal,
        compress: isOld(day, today),
        prepare: (id) => completeFolder(parts, id),
        onSkip: (id, error) => note(`run ${id} keeps its folder`, error),
      });
      if (bundled) report.bundles.push({ day, ...bundled, bytes: fs.statSync(bundled.file).size });
    } catch (error) {
      signal.throwIfAborted();
      note(`${day} is left as it was`, error);
    }
  }
  return report;
}

/** Each day whose bundle must be written, with the runs that it gains. A folder with no record is left alone. */
async function dueDays(
  { tiers, fleet }: ArchiveParts,
  today: string,
  signal: AbortSignal,
): Promise<[string, string[]][]> {
  const days = new Map<string, string[]>();
  for (const day of bundledDays(tiers)) {
    const { plain, compressed } = bundleOf(tiers, day);
    if (fs.existsSync(plain) && (isOld(day, today) || fs.existsSync(compressed))) days.set(day, []);
  }
  let lookups = 0;
  for (const id of eachNameIn(tiers.runs)) {
    if (!isRunId(id)) continue;
    if (lookups++ % LOOKUPS_PER_TURN === 0) await nextTurn();
    signal.throwIfAborted();
    const record = await fleet.find(id);
    const day = record?.ended_at && isClosed(record.state) ? dayOf(record.ended_at) : null;
    if (day === null || !isDue(day, today)) continue;
    if (!days.has(day)) days.set(day, []);
    days.get(day)?.push(id);
  }
  for (const ids of days.values()) ids.sort();
  return [...days].sort(([a], [b]) => a.localeCompare(b));
}

/** A bundle has all of a run's events, and can be understood without the store. */
async function completeFolder({ tiers, fleet, events }: ArchiveParts, id: string): Promise<void> {
  const record = await fleet.find(id);
  if (!record) throw new Error("its record is gone");
  await events.ensureWhole(record).catch((error: unknown) => {
    // Keeping the folder would mend nothing, and a reader finds the damage in the bundle too.
    if (!(error instanceof DamagedEvents)) throw error;
  });
  const { internal: _internal, ...run } = record;
  replaceFile(runFolder(tiers.runs, id).record, `${JSON.stringify(run)}\n`);
}
