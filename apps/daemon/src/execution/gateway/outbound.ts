import { formatHostRule, hostRuleOf } from "@warden/base";
import { AUTHORITY_VARIABLES } from "@warden/http";
import type { Environment } from "@warden/protocol";
import type { Fronting } from "./fronting.ts";
import type { GatewayOrder } from "./gateway-order.ts";
import { LOOPBACK } from "./loopback.ts";

/** The user's proxy and certificate authorities, by which the gateway goes on. */
export function outboundOf(order: GatewayOrder, fronting: Fronting): Environment {
  const caller = { ...order.caller, ...fronting.outbound };
  const authorities = Object.entries(caller).filter(([name]) => AUTHORITY_VARIABLES.includes(name));
  return {
    ...Object.fromEntries(authorities),
    ...(proxyOfVariables(caller) ?? proxyOfPackageManager(order, fronting)),
  };
}

function proxyOfVariables(env: Environment): Environment | null {
  const read = (name: string): string => env[name]?.trim() || env[name.toUpperCase()]?.trim() || "";
  // The gateway does not speak SOCKS.
  const forAll = /^socks/i.test(read("all_proxy")) ? "" : read("all_proxy");
  const [http_proxy, https_proxy] = [read("http_proxy") || forAll, read("https_proxy") || forAll];
  return http_proxy || https_proxy ? { http_proxy, https_proxy, no_proxy: read("no_proxy") } : null;
}

/** On this machine the harness does not use such a proxy, so its provider is reached without it. */
function proxyOfPackageManager(
  { userNetwork }: GatewayOrder,
  { routes, trustedHosts }: Fronting,
): Environment {
  if (!userNetwork?.proxy) return {};
  const { url, except } = userNetwork.proxy;
  const providers = [...routes.map(({ upstream }) => hostRuleOf(new URL(upstream))), ...trustedHosts];
  const no_proxy = [except, ...LOOPBACK, ...providers.map(formatHostRule)].filter(Boolean).join(",");
  return { http_proxy: url, https_proxy: url, no_proxy };
}
