import { shellQuote } from "@warden/processes";
import type { Limits } from "@warden/run-folder";
import { SHIELDED_SIGNALS } from "../command.ts";

/** Shell code for the folder of its own cgroup. systemd gives a user's scope its limits only under v2. */
export const OWN_FOLDER = `/sys/fs/cgroup$(sed -n 's/^0:://p' /proc/self/cgroup)`;

/** The command that runs what follows it in a scope of the user's systemd, which removes the scope once it is empty. */
export function scopeCommand(
  systemdRun: string,
  runtimeDir: string,
  limits: Limits,
  more: string[],
): string[] {
  const { memory, cpus, pids } = limits;
  const properties = [
    `MemoryMax=${memory}`,
    "MemorySwapMax=0",
    `CPUQuota=${Math.round(cpus * 100)}%`,
    `TasksMax=${pids}`,
    ...more,
  ];
  return [
    ...[
      "/usr/bin/env",
      `XDG_RUNTIME_DIR=${runtimeDir}`,
      systemdRun,
      "--user",
      "--scope",
      "--quiet",
      "--collect",
    ],
    ...properties.map((property) => `--property=${property}`),
    "--",
  ];
}

/**
 * The script that runs `argv` in a scope, and creates `oomFile` if the kernel killed something there. The scope's count
 * of kills goes with its last process, so only a process inside can read it.
 */
export function scopeScript(argv: string[], oomFile: string): string {
  return `trap "" ${SHIELDED_SIGNALS.join(" ")}
${argv.map(shellQuote).join(" ")}
status=$?
grep -qs '^oom_kill [1-9]' "${OWN_FOLDER}/memory.events" && true >${shellQuote(oomFile)}
exit $status
`;
}
