import { shellMark } from "@warden/processes";
import type { AttemptFolder } from "@warden/run-folder";
import { OUT_OF_MEMORY, POD, SECRET_KEY } from "./layout.ts";

/**
 * The keeper holds the pod and its files until the daemon has collected them. As process 1 it sits out a TERM,
 * which leaves a daemon the grace period of an eviction to do so.
 */
export const KEEPER_SCRIPT = "trap 'exit 0' USR1; while :; do sleep 86400 & wait $!; done";
export const RELEASE_COMMAND = ["sh", "-c", "kill -USR1 1"];

/** Process 1 of the work's container, whose end is the end of every process of the attempt. */
export function workScript({ dir, environment, runnerLog, stop }: AttemptFolder, mark: string): string {
  return `trap 'exit 143' TERM
until [ -e ${POD.go} ]; do sleep 0.2; done
trap 'kill -TERM -1' TERM
[ -e ${stop} ] && exit 143
ln -s ${POD.secret}/${SECRET_KEY} ${environment}
${shellMark(mark)}
node ${POD.tools}/runner.mjs ${dir} >>${runnerLog} 2>&1 &
runner=$!
while wait $runner; status=$?; kill -0 $runner 2>/dev/null; do :; done
while [ -e ${stop} ] && kill -0 -1 2>/dev/null; do sleep 0.2; done
grep -qs '^oom_kill [1-9]' /sys/fs/cgroup/memory.events /sys/fs/cgroup/memory/memory.oom_control &&
  printf '${OUT_OF_MEMORY}' >${POD.lastWords}
kill -KILL -1 2>/dev/null
true >${POD.ended}
exit $status`;
}

/** The gateway becomes process 1 of its container, so a new link spares it, and the cluster starts it again if it dies. */
export function gatewayScript({ dir }: AttemptFolder): string {
  return `trap 'exit 0' TERM
until [ -e ${POD.go} ]; do sleep 0.2; done
exec node ${POD.gatewayProgram} ${dir}`;
}

/** Signals all that runs in a container but its process 1. */
export function signalCommand(signal: "TERM" | "KILL"): string[] {
  return ["sh", "-c", `kill -${signal} -1`];
}

/** Ends what an earlier daemon left in the container, and runs the first `bytes` of its input as the link. */
export function linkCommand(bytes: number): string[] {
  return ["sh", "-c", `kill -KILL -1 2>/dev/null; exec node -e "$(head -c ${bytes})"`];
}
