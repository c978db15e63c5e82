import { type Fields, parseFields } from "../../../common/fields.ts";
import { INSTEAD } from "../../../common/reserved-arguments.ts";
import type { Assignment } from "../../../harness.ts";
import { argumentRules } from "../../arguments.ts";
import type { Profile } from "../../profile.ts";
import { opencodeAccount } from "./account.ts";

/** Left alone, it uses these tools unasked. */
const ASKS = { bash: "ask", webfetch: "ask", websearch: "ask" };

export const opencode: Profile = {
  name: "opencode",
  title: "OpenCode",
  program: "opencode",
  startArgs: ["acp"],
  installHint: "install OpenCode with `npm install -g opencode-ai`",
  logIn: "run `opencode auth login`, or set the provider's API key, then run it again",
  testedVersion: "1.19.5",
  markers: ["OPENCODE", "OPENCODE_PID"],
  arguments: argumentRules([[INSTEAD.protocol, "--port --hostname --mdns"]], "--pure --print-logs"),
  canPlan: true,
  launch: (assignment) => ({ env: { OPENCODE_PERMISSION: JSON.stringify(permissionsOf(assignment)) } }),
  reportsErrors: true,
  account: opencodeAccount,
};

function permissionsOf({ env, permissions, isPlanning, attachmentsDir }: Assignment): Fields {
  return {
    ...parseFields(env.OPENCODE_PERMISSION ?? ""),
    ...((permissions !== "all" || isPlanning) && ASKS),
    ...(isPlanning && { edit: "ask" }),
    ...(attachmentsDir && { external_directory: { [`${attachmentsDir}/*`]: "allow" } }),
    // It does not pass a subagent's request for permission on to its client, and then waits for ever.
    task: "deny",
  };
}
