import { isShellVariable, SYSTEM_PATH } from "@warden/processes";
import type { Environment } from "@warden/protocol";

/**
 * For work that a shell starts. A variable that the shell would drop or change goes through it under another name.
 * `exec` is the command that starts the script's arguments with all of `env`.
 */
export function throughShell(env: Environment): { env: Environment; exec: string } {
  const entries = Object.entries(env);
  const carried = entries
    .filter(([name]) => !isShellVariable(name))
    .map(([name, value], index) => [`WARDEN_CARRIED_${index}`, `${name}=${value}`]);
  if (carried.length === 0) return { env, exec: 'exec "$@"' };
  const [dropped, restored] = [carried.map(([name]) => `-u ${name}`), carried.map(([name]) => `"$${name}"`)];
  return {
    env: Object.fromEntries([...entries.filter(([name]) => isShellVariable(name)), ...carried]),
    exec: `exec "$(PATH=${SYSTEM_PATH}:$PATH; command -v env)" ${dropped.join(" ")} -- ${restored.join(" ")} "$@"`,
  };
}
