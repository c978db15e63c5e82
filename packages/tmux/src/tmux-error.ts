import { WardenError } from "@warden/base";

export function tmuxError(what: string, nextStep = "run `warden doctor`"): WardenError {
  return new WardenError("runtime_unavailable", what, nextStep);
}

export function silenceError(pid: number | undefined, how: string): WardenError {
  const wake = pid ? `if it is stopped, \`kill -CONT ${pid}\`; ` : "";
  return tmuxError(
    `the tmux server${pid ? ` (pid ${pid})` : ""} ${how}`,
    `runs go on meanwhile; ${wake}if finished panes have piled up, \`warden rescue reap\``,
  );
}
