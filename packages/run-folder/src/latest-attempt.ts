import fs from "node:fs";
import type { RunFolder } from "./paths.ts";

/** Null if the run has no attempt's folder. */
export function latestAttempt(run: RunFolder): number | null {
  if (!fs.statSync(run.dir, { throwIfNoEntry: false })?.isDirectory()) return null;
  const numbers = fs.readdirSync(run.dir).map((name) => Number(/^attempt-(\d+)$/.exec(name)?.[1] ?? 0));
  return numbers.reduce((latest, number) => Math.max(latest, number), 0) || null;
}
