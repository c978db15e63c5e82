import type { DataDir } from "@warden/base/data-dir";
import type { SettingFlags } from "./load.ts";

/** What the command line hands to the daemon's entry point. */
export interface DaemonRequest {
  dataDir: DataDir;
  flags: SettingFlags;
  echoLog: boolean;
  onProgress(text: string): void;
}

export interface DaemonOptions extends DaemonRequest {
  /** The argvs of warden's other programs. */
  programs: { runner: string[]; verifier: string[] };
  /** The folder of the built cockpit. */
  cockpit: string;
  /** What all of them run from: a copy of the package, unless none could be made. */
  build: { folder: string; whyNoCopy: string | null };
}
