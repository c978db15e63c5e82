import type { DataDir } from "@warden/base/data-dir";
import type { Progress } from "@warden/integrity";

/** What every offline tool works with. */
export interface ToolContext {
  dataDir: DataDir;
  /** The argv of the program that opens copies of the store's indexes. */
  verifier: string[];
  onProgress(progress: Progress): void;
  /** For progress that is in words already. */
  say(text: string): void;
}
