import fs from "node:fs";
import { findProgram, shellMark } from "@warden/processes";
import { serverMark } from "./find-server.ts";
import { SENTINEL, SENTINEL_COMMAND, type TmuxOptions, tmuxEnvironment } from "./options.ts";
import { runOnce } from "./run-once.ts";
import { tmuxError } from "./tmux-error.ts";

const CONFIG = `# Written by warden each time it starts this server.
set -s exit-empty off
set -s escape-time 25
set -s extended-keys on
set -sq extended-keys-format csi-u
set -s focus-events on
set -s set-clipboard external
set -g default-size 120x40
set -g default-shell /bin/sh
set -g destroy-unattached off
set -g status off
set -g update-environment ""
set -gw automatic-rename off
set -gw remain-on-exit off
`;

// With the usual limit of 1,024 files, tmux spins and stops answering at about a thousand panes.
const RAISE_FILE_LIMIT =
  '{ ulimit -S -n 65536 || ulimit -S -n "$(ulimit -H -n)" || ulimit -S -n 10240; } 2>/dev/null';

const INSTALL =
  "install tmux 3.2 or later (`sudo apt-get install tmux`, `sudo dnf install tmux` or `brew install tmux`)";

/** The path of the tmux that would start a server. */
export function locateBinary({ binary, env }: TmuxOptions): string {
  const search = findProgram(binary, env.PATH, "/");
  if (search.found) return search.path;
  throw tmuxError(
    `warden needs tmux, and "${binary}" ${search.problem}`,
    `${INSTALL}, or set tmux.binary in config.yaml and run \`warden daemon restart\``,
  );
}

/** Returns what tmux printed. It can fail and still exit 0, so the caller looks for the server itself. */
export async function startServer(options: TmuxOptions): Promise<string> {
  const { dataDir, timeoutMs } = options;
  const binary = locateBinary(options);
  const env = tmuxEnvironment(options);
  assertRecent(binary, (await runOnce([binary, "-V"], env, timeoutMs)).output);

  fs.mkdirSync(dataDir.sockets, { recursive: true, mode: 0o700 });
  writeConfig(dataDir.tmuxConfig);
  const prelude = `${RAISE_FILE_LIMIT}; ${shellMark(serverMark(dataDir))}; exec "$@"`;
  const tmux = [binary, "-u", "-f", dataDir.tmuxConfig, "-S", dataDir.tmuxSocket];
  const command = ["new-session", "-d", "-s", SENTINEL, ...SENTINEL_COMMAND];
  return (await runOnce(["/bin/sh", "-c", prelude, "sh", ...tmux, ...command], env, timeoutMs)).output;
}

// Left alone when it is right, so that a server can start on a full disk.
function writeConfig(file: string): void {
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === CONFIG) return;
  fs.writeFileSync(file, CONFIG, { mode: 0o600 });
}

function assertRecent(binary: string, versionLine: string): void {
  if (!versionLine.startsWith("tmux ")) {
    throw tmuxError(
      `${binary} does not work as tmux: \`-V\` printed ${JSON.stringify(versionLine)}`,
      INSTALL,
    );
  }
  const [, major, minor] = /^tmux (\d+)\.(\d+)/.exec(versionLine) ?? [];
  if (major && Number(major) * 100 + Number(minor) < 302) {
    throw tmuxError(`${binary} is ${versionLine}, which is too old`, INSTALL);
  }
}
