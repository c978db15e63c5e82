import type { GatewayPlan } from "@warden/gateway";
import { type FrontedKey, type ModelRoute, RENEW } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import { GATEWAY_VARIABLE, type GatewayTask } from "@warden/run-folder";
import { fixKeys } from "./fix-keys.ts";
import { planFronting } from "./fronting.ts";
import type { GatewayOrder } from "./gateway-order.ts";
import { planNetwork } from "./network.ts";

/** Gives the attempt's variables, which hold its gateway's plan if it needs a gateway. */
export async function planGateway(order: GatewayOrder): Promise<{ env: Environment; gateway?: GatewayTask }> {
  const fronting = await planFronting(order);
  const { args, files } = fronting;
  const { hosts, outbound, forwards, env } = planNetwork(order, fronting);
  const renewable = withRenewer(fronting.routes, [...order.runner, RENEW]);
  const routes = order.run.runtime === "kubernetes" ? await fixKeys(renewable, outbound) : renewable;
  if (routes.length === 0 && !hosts && forwards.length === 0) return { env };

  const plan: GatewayPlan = { routes, hosts, outbound, prices: order.settings.prices };
  return { env: { ...env, [GATEWAY_VARIABLE]: JSON.stringify(plan) }, gateway: { args, files, forwards } };
}

function withRenewer(routes: ModelRoute[], renewer: string[]): ModelRoute[] {
  const renewable = (key: FrontedKey): FrontedKey =>
    key.source.kind === "login" ? { ...key, source: { ...key.source, renewer } } : key;
  return routes.map((route) => ({ ...route, keys: route.keys.map(renewable) }));
}
