import type { Run } from "@warden/protocol";
import type { Identity } from "./identity.ts";

const OPERATORS_CLIENTS = ["cli", "tui", "web"];

/** What a dispatch is recorded as coming from. A run that uses the command line is not the operator. */
export function triggerOf({ kind }: Identity, client = ""): Run["trigger"] {
  if (client === "mcp") return "mcp";
  return kind !== "run" && OPERATORS_CLIENTS.includes(client) ? "operator" : "api";
}
