import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { Server } from "node:net";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import type { Box, BwrapEngine } from "@warden/run-folder";
import {
  bwrapOptions,
  handOverSockets,
  innermost,
  noTypingFilter,
  SHIELDED_SIGNALS,
  throughShell,
} from "@warden/runtimes/for-runner";
import type { Site } from "../attempt.ts";
import { inCgroup } from "./cgroup.ts";
import type { Enclosure, Inner } from "./enclosure.ts";
import { outOfMemory } from "./out-of-memory.ts";

const [OPTIONS_FD, STATUS_FD, FILTER_FD, CHANNEL_FD] = [3, 4, 5, 6];
const NOT_MADE = {
  reason: "spawn_failed",
  detail: "bwrap could not make the sandbox; what it said is in the log",
} as const;
/** After Ctrl-Z a harness waits for `fg`, and the runner, outside its process group, does not hear the key. */
const WAKER = `(trap "sleep 0.2; kill -s CONT 0" TSTP; sleep 2147483647 & while wait $!; [ $? -gt 128 ] && kill -0 $!; do :; done) \\
  </dev/null >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- &\n`;

export function inBwrap(
  { folder, gateway }: Site,
  box: Box & { engine: BwrapEngine },
  inner: Inner,
): Enclosure {
  const { program, signalReset, cgroup } = box.engine;
  const { argv, cwd, env, streams } = afterRelay(box, { ...inner, argv: innermost(signalReset, inner.argv) });
  // A new session has no terminal at all. Work that needs one keeps it, and is kept from typing into it.
  const filter = streams === "terminal" ? noTypingFilter() : null;
  const options = [
    ...bwrapOptions(box, cwd, env),
    ...["--json-status-fd", String(STATUS_FD)],
    ...(filter ? ["--seccomp", String(FILTER_FD)] : ["--new-session"]),
  ];
  const shield = `${filter ? WAKER : ""}trap "" ${SHIELDED_SIGNALS.join(" ")}; exec "$@"`;
  // As a job it has a process group of its own, so a signal to its group does not reach the runner.
  const asJob = filter ? ["/bin/sh", "-mc", 'trap : TERM; "$@"; exit $?', "sh"] : [];
  const command = [program, "--args", String(OPTIONS_FD), "--", ...argv];
  const limited = cgroup && inCgroup(cgroup, folder, command);
  return {
    argv: [...asJob, "/bin/sh", "-c", shield, "sh", ...(limited?.argv ?? command)],
    channels: ["pipe", "pipe", filter ? "pipe" : "ignore", box.relay ? "ipc" : "ignore"],
    async attend(child) {
      child.on("message", (index, server) => gateway?.adopt?.(Number(index), server as Server));
      pipeOf(child, OPTIONS_FD).end(options.map((option) => `${option}\0`).join(""));
      if (filter) pipeOf(child, FILTER_FD).end(filter);
      const [status, [code]] = await Promise.all([
        text(pipeOf(child, STATUS_FD)).catch(() => ""),
        once(child, "exit"),
      ]);
      const hasKilled = await limited?.release();
      // The work may have got over the loss of one of its processes.
      if (cgroup && hasKilled && code !== 0) return outOfMemory(cgroup.limits);
      return code === 1 && !status.includes('"exit-code"') ? NOT_MADE : null;
    },
  };
}

function afterRelay({ relay }: Box, inner: Inner): Inner {
  if (!relay) return inner;
  const { env, exec } = throughShell(inner.env);
  return {
    ...inner,
    env,
    argv: ["/bin/sh", "-c", `${handOverSockets(relay, CHANNEL_FD)}; ${exec}`, "sh", ...inner.argv],
  };
}

export function pipeOf(child: ChildProcess, fd: number): Duplex {
  return (child.stdio[fd] as Duplex).on("error", () => {});
}
