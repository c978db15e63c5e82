import fs from "node:fs";
import { parseJson } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { readIfPresent, replaceFile } from "@warden/files";

/** What a starting daemon is busy with. It is also in a file, since `doctor` cannot ask a daemon that has no socket yet. */
export class StartProgress {
  /** Null unless the store is being verified. */
  text: string | null = null;

  constructor(private readonly dataDir: DataDir) {}

  note(text: string): void {
    this.text = text;
    try {
      replaceFile(this.dataDir.startProgress, JSON.stringify({ pid: process.pid, text }));
    } catch {
      // A daemon must start on a full disk too.
    }
  }

  end(): void {
    this.text = null;
    fs.rmSync(this.dataDir.startProgress, { force: true });
  }
}

/** Null unless the daemon with that pid is verifying. One that was killed meanwhile has left its file behind. */
export function startProgressOf(dataDir: DataDir, pid: number | null): string | null {
  const noted = parseJson(readIfPresent(dataDir.startProgress) ?? "") as
    | { pid: number; text: string }
    | undefined;
  return noted?.pid === pid ? noted.text : null;
}
