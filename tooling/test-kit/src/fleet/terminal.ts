import { execFileSync } from "node:child_process";
import { until } from "../until.ts";

let opened = 0;

/** Runs `warden ARGS`, or another program, in a real terminal: a pane of a tmux server of its own, which ends with the fleet. */
export function inTerminal(
  fleet,
  args,
  { width = 80, height = 24, env = {}, program = [process.execPath, fleet.launcher] } = {},
) {
  const socket = fleet.file(`terminal-${++opened}`);
  const tmux = (...words) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...words], {
      cwd: fleet.dir,
      env: { ...fleet.env, ...env },
      encoding: "utf8",
    });
  const script = 'trap : INT; "$@"; echo "[exit $?]"; exec sleep 1000';
  const size = ["-x", String(width), "-y", String(height)];
  tmux("new-session", "-d", ...size, "sh", "-c", script, "sh", ...program, ...args);
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags).trimEnd();
  return {
    tmux,
    screen,
    type: (...keys) => tmux("send-keys", ...keys),
    shows: (pattern) => until(`the screen shows ${pattern}`, () => pattern.test(screen()) && screen()),
  };
}
