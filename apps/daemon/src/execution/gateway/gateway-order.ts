import type { Environment } from "@warden/protocol";
import type { Settings } from "@warden/settings";
import type { RunRecord } from "../../runs/record.ts";
import type { UserNetwork } from "../network/user-network.ts";

export interface GatewayOrder {
  run: RunRecord;
  settings: Settings;
  /** The variables of the user who dispatched it, with which a program would run on the host. */
  caller: Environment;
  /** Those that the work would get with no gateway. */
  env: Environment;
  /** Null for a local run, which has all that its user has. */
  userNetwork: UserNetwork | null;
  /** A cap or a daily budget is over it. */
  isCapped: boolean;
}
