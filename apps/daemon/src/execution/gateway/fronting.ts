import type { HostRule } from "@warden/base";
import type { ModelRoute } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import type { GatewayTask } from "@warden/run-folder";
import type { GatewayOrder } from "./gateway-order.ts";

export interface Fronting extends Pick<GatewayTask, "args" | "files"> {
  routes: ModelRoute[];
  /** All of the work's variables, with placeholders for its keys and the gateway for its providers. */
  env: Environment;
  /** What the harness must reach directly. */
  trustedHosts: HostRule[];
  quietHosts: HostRule[];
}

export async function planFronting({ env }: GatewayOrder): Promise<Fronting> {
  return { routes: [], env, args: [], files: {}, trustedHosts: [], quietHosts: [] };
}
