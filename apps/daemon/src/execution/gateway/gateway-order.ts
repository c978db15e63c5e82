import type { OpenAccess } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import type { Settings } from "@warden/settings";
import type { RunRecord } from "../../runs/record.ts";
import type { UserNetwork } from "../network/user-network.ts";

export interface GatewayOrder {
  run: RunRecord;
  settings: Settings;
  /** The variables of the user who dispatched it, with which a program would run on the host. */
  caller: Environment;
  /** The work's own. In a sandbox they include those of `access`. */
  env: Environment;
  cwd: string;
  /** Null unless it is a sandboxed agent. */
  access: OpenAccess | null;
  /** Null for a local run, which has all that its user has. */
  userNetwork: UserNetwork | null;
  /** The command that starts a runner. */
  runner: string[];
  /** A cap or a daily budget is over it. */
  isCapped: boolean;
}
