import type { Environment, Run } from "@warden/protocol";

/** The variables that tell a process which run it works for. */
export function runVariables({ id, port }: Pick<Run, "id" | "port">): Environment {
  return { WARDEN_RUN_ID: id, ...(port !== undefined && { WARDEN_PORT: String(port) }) };
}
