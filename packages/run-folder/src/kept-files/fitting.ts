import type { RawPath } from "@warden/files";
import { LIMITS } from "@warden/protocol";

export interface Sized {
  file: RawPath;
  /** The ignored file or folder that it is, or lies in. */
  top: RawPath;
  size: number;
}

/** Chooses the files that one run may keep. The smallest folders come first, so that a build's output cannot crowd out a report. */
export function chooseFitting<File extends Sized>(files: File[]): { fitting: File[]; rest: File[] } {
  const shares = new Map<RawPath, number>();
  for (const { top, size } of files)
    shares.set(top, (shares.get(top) ?? 0) + size / LIMITS.keptBytes + 1 / LIMITS.keptFiles);
  const shareOf = ({ top }: File): number => shares.get(top) ?? 0;
  const chosen = { fitting: [] as File[], rest: [] as File[] };
  let room = LIMITS.keptBytes;
  for (const each of files.sort((a, b) => shareOf(a) - shareOf(b) || a.size - b.size)) {
    const fits = each.size <= room && chosen.fitting.length < LIMITS.keptFiles;
    if (fits) room -= each.size;
    (fits ? chosen.fitting : chosen.rest).push(each);
  }
  return chosen;
}
