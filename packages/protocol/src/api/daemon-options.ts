import type { DataDir } from "../data-dir.ts";
import type { SettingFlags } from "../settings/load.ts";

/** What the command line hands to the daemon's entry point. */
export interface DaemonOptions {
  dataDir: DataDir;
  flags: SettingFlags;
  /** The argvs of warden's other programs. */
  programs: { runner: string[]; deputy: string[]; verifier: string[] };
  /** The folder of the built cockpit. */
  cockpit: string;
  echoLog: boolean;
  onProgress(text: string): void;
}
