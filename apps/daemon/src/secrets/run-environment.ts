import { ENCLOSING_AGENT_VARIABLES, withoutGateway } from "@warden/harnesses";
import { MARK_VARIABLE } from "@warden/processes";
import type { Environment } from "@warden/protocol";

/** The daemon's own home, variables and umask at its start. They stand in for a request that has no caller. */
export interface DaemonUser {
  home: string;
  env: Environment;
  umask: number;
}

// By name and never by prefix: the user's own settings share these prefixes.
const NOT_INHERITED = new Set([
  "TMUX",
  "TMUX_PANE",
  ...ENCLOSING_AGENT_VARIABLES,
  MARK_VARIABLE,
  "WARDEN_TOKEN",
  "WARDEN_URL",
  "WARDEN_STORE_URL",
]);

/** The caller's environment, less what belongs to the caller alone. Later layers win. */
export function runEnvironment(inherited: Environment, ...layers: (Environment | undefined)[]): Environment {
  const kept = Object.entries(withoutGateway(inherited)).filter(([name]) => !NOT_INHERITED.has(name));
  return Object.fromEntries([...kept, ...layers.flatMap((layer) => Object.entries(layer ?? {}))]);
}
