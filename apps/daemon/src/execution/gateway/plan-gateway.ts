import type { GatewayPlan } from "@warden/gateway";
import type { Environment } from "@warden/protocol";
import { GATEWAY_VARIABLE, type GatewayTask } from "@warden/run-folder";
import { planFronting } from "./fronting.ts";
import type { GatewayOrder } from "./gateway-order.ts";
import { planNetwork } from "./network.ts";

/** Gives the attempt's variables, which hold its gateway's plan if it needs a gateway. */
export async function planGateway(order: GatewayOrder): Promise<{ env: Environment; gateway?: GatewayTask }> {
  const [fronting, network] = await Promise.all([planFronting(order), planNetwork(order)]);
  const { routes, args, files } = fronting;
  const { outbound, forwards } = network;
  const env = { ...fronting.env, ...network.env };
  if (routes.length === 0 && !network.hosts && forwards.length === 0) return { env };

  const hosts = network.hosts && {
    allowed: network.hosts.allowed,
    trusted: [...network.hosts.trusted, ...fronting.trustedHosts],
    quiet: fronting.quietHosts,
  };
  const plan: GatewayPlan = { routes, hosts, outbound, prices: order.settings.prices };
  return { env: { ...env, [GATEWAY_VARIABLE]: JSON.stringify(plan) }, gateway: { args, files, forwards } };
}
