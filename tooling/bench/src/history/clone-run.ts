import { createHash } from "node:crypto";
import { type FeedItem, type RunRecord, toEntry } from "@warden/daemon/records";
import { runIdOf } from "@warden/protocol";
import type { RunChange } from "@warden/store";

/** A real run, with its entries in the feed. */
export interface Original {
  record: RunRecord;
  transitions: FeedItem[];
}

const TIME = /\d{4}-\d\d-\d\dT[\d:.]{12}Z/g;

/** The nth run of a history: the original at another time. Each has a name and a tag, and every third is an agent's. */
export function cloneRun(original: Original, nth: number, time: number): RunChange<RunRecord, FeedItem> {
  const shift = time - Date.parse(original.record.created_at);
  const times = new Map<string, string>();
  const shifted = (found: string): string => {
    if (!times.has(found)) times.set(found, new Date(Date.parse(found) + shift).toISOString());
    return times.get(found) ?? found;
  };
  const text = JSON.stringify(original).replaceAll(original.record.id, cloneId(nth)).replace(TIME, shifted);
  const { record, transitions }: Original = JSON.parse(text);
  const clone: RunRecord = {
    ...record,
    name: `job-${nth}`,
    tags: [`team-${nth % 4}`],
    project: nth % 2 === 0 ? `project-${nth % 3}` : null,
    ...(nth % 3 === 0 && asAgent(nth)),
  };
  return { entry: toEntry(clone), closed: true, transitions };
}

/** As scattered as real ids are. */
export function cloneId(nth: number): string {
  return runIdOf(createHash("sha1").update(String(nth)).digest().readBigUInt64BE());
}

function asAgent(nth: number): Partial<RunRecord> {
  const prompt = `Find out why test ${nth} fails, and fix it.`;
  return { agent: "claude", harness: "claude", command: null, prompt, cost_usd: (nth % 100) / 100 };
}
