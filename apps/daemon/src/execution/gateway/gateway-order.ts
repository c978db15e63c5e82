import type { Environment } from "@warden/protocol";
import type { Settings } from "@warden/settings";
import type { RunRecord } from "../../runs/record.ts";

export interface GatewayOrder {
  run: RunRecord;
  settings: Settings;
  /** The variables of the user who dispatched it, with which a program would run on the host. */
  caller: Environment;
  /** Those that the work would get with no gateway. */
  env: Environment;
  /** A cap or a daily budget is over it. */
  isCapped: boolean;
}
