import { spawnSync } from "node:child_process";
import { WardenError } from "@warden/base";
import { findProgram, SYSTEM_PATH } from "@warden/processes";
import { SHIELDED_SIGNALS } from "./command.ts";

const OF_ENV = [`--default-signal=${SHIELDED_SIGNALS.join(",")}`, "--"];
const OF_PERL = [
  "-e",
  `$SIG{$_} = "DEFAULT" for qw(${SHIELDED_SIGNALS.join(" ")}); exec { $ARGV[0] } @ARGV;
print STDERR "$ARGV[0]: $!\\n"; exit($! == 2 ? 127 : 126)`,
  "--",
];
/** The `env` of BusyBox and of older uutils lacks the option. Ubuntu has GNU's beside it, under another name. */
const CANDIDATES = { env: OF_ENV, gnuenv: OF_ENV, perl: OF_PERL };

/** Finds a command that runs what follows it with the shielded signals no longer ignored, which no shell can do. */
export function findSignalReset(): string[] {
  for (const [name, args] of Object.entries(CANDIDATES)) {
    const search = findProgram(name, SYSTEM_PATH, "/");
    if (!search.found) continue;
    const trial = spawnSync(search.path, [...args, "/bin/sh", "-c", ":"], { env: {}, timeout: 30_000 });
    if (trial.status === 0) return [search.path, ...args];
  }
  throw new WardenError(
    "runtime_unavailable",
    "the runtime bwrap is not available: this machine's `env` has no --default-signal, and there is no perl to do that instead",
    "install GNU coreutils 8.31 or later, or perl, or use --runtime docker",
  );
}
