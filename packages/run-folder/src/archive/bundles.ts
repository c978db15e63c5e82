import path from "node:path";
import { namesIn } from "@warden/files";
import type { DataDir } from "@warden/protocol/data-dir";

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
export function archiveLeftovers({ runs, archive }: Tiers): string[] {
  const within = (dir: string, isLeftover: (name: string) => boolean): string[] =>
    namesIn(dir)
      .filter(isLeftover)
      .map((name) => path.join(dir, name));
  return [
    ...within(archive, (name) => /^\d{4}-\d\d-\d\d\.draft$/.test(name)),
    ...within(runs, (name) => name.endsWith(ARCHIVED_SUFFIX)),
  ];
}
