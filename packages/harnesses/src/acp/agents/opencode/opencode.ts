import { INSTEAD } from "../../../common/reserved-arguments.ts";
import { argumentRules } from "../../arguments.ts";
import type { Profile } from "../../profile.ts";
import { opencodeAccount } from "./account.ts";
import { permissionsOf } from "./permissions.ts";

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
