import type { Environment } from "@warden/protocol";
import { GATEWAY_FOLDER, GATEWAY_ORIGIN } from "@warden/run-folder";
import { parseFields } from "../common/fields.ts";
import { isBaseUrl } from "./new-route.ts";

/** Holds, as JSON, the values that the gateway's have replaced. One that was not set is null. */
const DIRECT_VARIABLES = "WARDEN_DIRECT_VARIABLES";
const GATEWAY_PROGRAMS = "WARDEN_GATEWAY_PROGRAMS";
const GATEWAY_ADDRESS = "WARDEN_GATEWAY_ADDRESS";
export const PROGRAMS_FOLDER = `${GATEWAY_FOLDER}/bin`;

/** The variables that mark the work as led to a gateway, and by which `withoutGateway` undoes `changes`. */
export function noteChanges(before: Environment, changes: Environment): Environment {
  const replaced = Object.keys(changes).map((name) => [name, before[name] ?? null]);
  return {
    [DIRECT_VARIABLES]: JSON.stringify(Object.fromEntries(replaced)),
    [GATEWAY_PROGRAMS]: PROGRAMS_FOLDER,
    [GATEWAY_ADDRESS]: `${GATEWAY_ORIGIN}/`,
  };
}

export function hasGateway(env: Environment): boolean {
  return DIRECT_VARIABLES in env;
}

export function isSetForGateway(env: Environment, name: string): boolean {
  return name in parseFields(env[DIRECT_VARIABLES] ?? "");
}

/** A run that an agent dispatches has a gateway of its own. Its parent's would count it twice, and ends with the parent. */
export function withoutGateway(env: Environment): Environment {
  const {
    [DIRECT_VARIABLES]: replaced,
    [GATEWAY_PROGRAMS]: programs,
    [GATEWAY_ADDRESS]: address = "",
    ...direct
  } = env;
  for (const [name, value] of Object.entries(parseFields(replaced ?? ""))) {
    const present = direct[name] ?? "";
    // The agent has chosen another provider for this run.
    if (isBaseUrl(present) && !present.startsWith(address)) continue;
    if (typeof value === "string") direct[name] = value;
    else delete direct[name];
  }
  const folders = direct.PATH?.split(":").filter((folder) => folder !== programs);
  return folders ? { ...direct, PATH: folders.join(":") } : direct;
}
