import type { DataDir } from "@warden/base/data-dir";
import { markFor, type ProcessTable, shellMark } from "@warden/processes";

export interface TmuxOptions {
  dataDir: DataDir;
  table: ProcessTable;
  /** Used only to start a server. A running one is spoken to with the build that runs it. */
  binary: string;
  timeoutMs: number;
  env: NodeJS.ProcessEnv;
}

/** All that it takes to speak to a server that is running. */
export type Reach = Pick<TmuxOptions, "dataDir" | "table" | "env">;

/** A session that is always there. A listing without it is not a listing of this server. */
export const SENTINEL = "warden-sentinel";
export const SENTINEL_MARK = markFor("sentinel");
/** It needs no program but the shell, whose arguments show its mark on any system. */
export const SENTINEL_COMMAND = ["/bin/sh", "-c", `${shellMark(SENTINEL_MARK)}; while read -r _; do :; done`];

const NEEDED_BY_TMUX = [
  "PATH",
  "HOME",
  "LANG",
  "LC_ALL",
  "LC_CTYPE",
  "LD_LIBRARY_PATH",
  "LOCALE_ARCHIVE",
  "TERMINFO",
  "TERMINFO_DIRS",
];

/** What a pane inherits: the server's environment, and what tmux adds to it. */
export const PANE_VARIABLES = [
  ...NEEDED_BY_TMUX,
  ...[
    "SHELL",
    "WARDEN_DATA_DIR",
    "TERM",
    "TERM_PROGRAM",
    "TERM_PROGRAM_VERSION",
    "COLORTERM",
    "TMUX",
    "TMUX_PANE",
  ],
];

/** tmux shows its environment to anyone who asks it, so it gets no more than it needs. */
export function tmuxEnvironment({ env, dataDir }: Reach): NodeJS.ProcessEnv {
  const kept = NEEDED_BY_TMUX.filter((name) => env[name] !== undefined).map((name) => [name, env[name]]);
  return { ...Object.fromEntries(kept), SHELL: "/bin/sh", WARDEN_DATA_DIR: dataDir.root };
}
