import type { HostRules } from "@warden/gateway";
import type { Environment } from "@warden/protocol";
import { GATEWAY_ORIGIN, type GatewayTask } from "@warden/run-folder";
import type { GatewayOrder } from "./gateway-order.ts";

export interface NetworkPlan extends Pick<GatewayTask, "forwards"> {
  /** Null unless its network is `allowlist`. */
  hosts: Omit<HostRules, "quiet"> | null;
  /** The user's own proxy and certificate authorities, for the gateway. */
  outbound: Environment;
  /** Added to the work's variables. */
  env: Environment;
}

export async function planNetwork({ run }: GatewayOrder): Promise<NetworkPlan> {
  if (run.network !== "allowlist") return { hosts: null, outbound: {}, env: {}, forwards: [] };
  const proxy = {
    http_proxy: GATEWAY_ORIGIN,
    https_proxy: GATEWAY_ORIGIN,
    no_proxy: "localhost,127.0.0.1,::1",
  };
  const capitals = Object.entries(proxy).map(([name, value]) => [name.toUpperCase(), value]);
  const env = { ...proxy, ...Object.fromEntries(capitals) };
  return { hosts: { allowed: [], trusted: [] }, outbound: {}, env, forwards: [] };
}
