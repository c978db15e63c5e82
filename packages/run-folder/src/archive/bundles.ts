import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import { eachNameIn, namesIn } from "@warden/files";

export type Tiers = Pick<DataDir, "runs" | "archive">;

/** The runs that ended on one UTC day. Both of its files exist only after an interruption. */
export interface Bundle {
  plain: string;
  compressed: string;
  /** Its next version, until that is verified. */
  draft: string;
}

/** A folder gets this suffix once a bundle holds it, so that no reader meets one that is half deleted. */
export const ARCHIVED_SUFFIX = ".archived";

export function bundleOf({ archive }: Tiers, day: string): Bundle {
  const base = path.join(archive, day);
  return { plain: `${base}.tar`, compressed: `${base}.tar.gz`, draft: `${base}.draft` };
}

/** The days that have a bundle, the oldest first. */
export function bundledDays({ archive }: Tiers): string[] {
  const days = namesIn(archive).flatMap((name) => /^(\d{4}-\d\d-\d\d)\.tar(\.gz)?$/.exec(name)?.[1] ?? []);
  return [...new Set(days)].sort();
}

/** What an interrupted archive left behind. None of it is the only copy of anything. */
export function archiveLeftovers(
  { runs, archive }: Tiers,
  inRuns: Iterable<string> = eachNameIn(runs),
): string[] {
  const leftovers = namesIn(archive)
    .filter((name) => /^\d{4}-\d\d-\d\d\.draft$/.test(name))
    .map((name) => path.join(archive, name));
  for (const name of inRuns) if (name.endsWith(ARCHIVED_SUFFIX)) leftovers.push(path.join(runs, name));
  return leftovers;
}
