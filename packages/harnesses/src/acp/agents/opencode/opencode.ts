import { parseFields } from "../../../common/fields.ts";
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
  launch: (assignment) =>
    assignment.permissions === "all" && !assignment.isPlanning ? {} : { env: asking(assignment) },
  reportsErrors: true,
  account: opencodeAccount,
};

function asking({ env, isPlanning, attachmentsDir }: Assignment): Record<string, string> {
  const asks = {
    ...ASKS,
    ...(isPlanning && { edit: "ask" }),
    ...(attachmentsDir && { external_directory: { [`${attachmentsDir}/*`]: "allow" } }),
  };
  return { OPENCODE_PERMISSION: JSON.stringify({ ...parseFields(env.OPENCODE_PERMISSION ?? ""), ...asks }) };
}
