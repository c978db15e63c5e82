import fs from "node:fs";
import { PRIVATE_FILE, removeIfPresent, replaceFile } from "@warden/files";
import {
  isShellVariable,
  MARK_VARIABLE,
  type ProcessTable,
  SYSTEM_PATH,
  shellMark,
  shellQuote,
} from "@warden/processes";
import type { Environment } from "@warden/protocol";
import { logCopier } from "./log-copier.ts";
import type { AttemptFolder } from "./paths.ts";
import type { Task } from "./task.ts";

export interface Launch {
  task: Task;
  env: Environment;
  /** The argv that starts the runner. */
  runner: string[];
  /** The variables that the script starts with, and must not pass on. `env -i` would cost each run another exec. */
  inherited: string[];
}

/** Where the runner of an interactive run finds the pane's terminal. */
export const TERMINAL_FD = 3;

/** Holds, as JSON, the secrets that an agent's runner is to redact. The runner does not pass it on to the work. */
export const SECRETS_VARIABLE = "WARDEN_REDACT";

/** The script is written last and whole, so where it exists the launch is ready. */
export function writeLaunchFiles(attempt: AttemptFolder, launch: Launch, table: ProcessTable): void {
  const { task, runner } = launch;
  const env = { ...launch.env, PWD: task.cwd, [MARK_VARIABLE]: task.mark };
  const argv = plainCommand(task, env);
  const write = (file: string, content: string): void =>
    fs.writeFileSync(file, content, { mode: PRIVATE_FILE });

  write(attempt.environment, argv ? shellExports(env) : JSON.stringify(env));
  if (!argv) write(attempt.task, JSON.stringify(task));
  const work = argv ? runCommand(attempt, task, argv) : startRunner(attempt, task, runner);
  replaceFile(attempt.script, script(attempt, launch, work, table));
}

export function hasLaunchFiles(attempt: AttemptFolder): boolean {
  return fs.existsSync(attempt.script);
}

/** What may hold secrets: the environment, and the temporary files of a runner that was killed. */
export function removeSecrets(attempt: AttemptFolder): void {
  for (const target of [
    attempt.environment,
    attempt.scratch,
    attempt.gateway,
    attempt.pipe,
    attempt.checkPipe,
  ])
    removeIfPresent(target);
}

/** The argv, if sh can run it alone. That spares the run a Node process. */
function plainCommand(
  { work, limits, interactive, isVisit, approval, setup, check, sandbox }: Task,
  env: Environment,
): string[] | null {
  if (interactive || isVisit || approval || setup || check || sandbox) return null;
  if (work.kind !== "command" || limits.timeoutMs !== null || work.argv[0]?.startsWith("-")) return null;
  return Object.keys(env).every(isShellVariable) ? work.argv : null;
}

function shellExports(env: Environment): string {
  return Object.entries(env)
    .map(([name, value]) => `export ${name}=${shellQuote(value)}\n`)
    .join("");
}

function runCommand(attempt: AttemptFolder, { cwd, umask, output }: Task, argv: string[]): string {
  return `${logCopier(attempt, output.maxBytes)}
(
  # The TERM of a stop that began before this subshell did has passed it by.
  [ ! -e "$dir/stop" ] || exit 143
  cd ${shellQuote(cwd)} || exit 126
  unset OLDPWD
  umask ${umask.toString(8)}
  . ${shellQuote(attempt.environment)}
  exec ${argv.map(shellQuote).join(" ")}
) </dev/null >&6 2>&1 6>&-`;
}

function startRunner({ dir, runnerLog }: AttemptFolder, { interactive }: Task, runner: string[]): string {
  const terminal = interactive ? ` ${TERMINAL_FD}<&0` : "";
  return `(export PATH; exec ${[...runner, dir].map(shellQuote).join(" ")})${terminal} </dev/null >>${shellQuote(runnerLog)} 2>&1`;
}

// Its variables are not exported, and the work runs in a subshell, so neither can disturb the other.
function script(
  attempt: AttemptFolder,
  { task, inherited }: Launch,
  work: string,
  table: ProcessTable,
): string {
  return `# Started by warden in a tmux pane. It writes nothing to the pane, so a stuck tmux cannot stall it.
exec >/dev/null 2>&1
umask 077
dir=${shellQuote(attempt.dir)}
search=${SYSTEM_PATH}:$PATH
unset ${[...new Set(["PATH", ...inherited])].join(" ")}
PATH=$search
${shellMark(task.mark)}
trap : INT QUIT
trap 'hung_up=1' HUP
trap 'terminated=1' TERM

# Only the launch that creates the claim goes on.
${table.shellStartTime}
set -C
printf '%s\\n' "${table.bootId()} $$ $started" >"$dir/claim" || exit 0
set +C
note() { [ -e "$dir/claim" ] && echo "$*" >>"$dir/claim"; }
has_notes() { { read -r _ && read -r _; } <"$dir/claim"; }

${work}
status=$?
exec 6>&-

# A TERM to every process, tmux among them, is a machine going down. With no exit status, the run can be resumed.
# One that tmux outlives came from the work's own \`kill 0\`, or from the copier.
[ -n "$terminated" ] && [ $status = 143 ] && [ -z "$hung_up" ] && ! has_notes && sleep 2
if [ -z "$terminated" ] || [ $status != 143 ] || [ -z "$hung_up" ]; then
  until echo $status >"$dir/exit" || note exit $status || [ ! -d "$dir" ] || [ -e "$dir/stop" ]; do sleep 1; done
fi
# This script's end hangs up on the other processes, so during a stop it waits out their grace time.
[ -e "$dir/stop" ] && read -r _
kill -s KILL -- -$$
`;
}
