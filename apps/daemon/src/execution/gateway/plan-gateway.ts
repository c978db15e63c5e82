import type { GatewayPlan } from "@warden/gateway";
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
  const routes =
    order.run.runtime === "kubernetes" ? await fixKeys(fronting.routes, outbound) : fronting.routes;
  if (routes.length === 0 && !hosts && forwards.length === 0) return { env };

  const plan: GatewayPlan = { routes, hosts, outbound, prices: order.settings.prices };
  return { env: { ...env, [GATEWAY_VARIABLE]: JSON.stringify(plan) }, gateway: { args, files, forwards } };
}
