import { formatHostRule, hostRuleOf } from "@warden/base";
import { AUTHORITY_VARIABLES } from "@warden/http";
import type { Environment } from "@warden/protocol";
import type { Fronting } from "./fronting.ts";
import type { GatewayOrder } from "./gateway-order.ts";
import { LOOPBACK } from "./loopback.ts";

/** A harness that is told to check no certificate must still reach its provider through the gateway. */
const TRUSTS_ALL = "NODE_TLS_REJECT_UNAUTHORIZED";

/** The user's proxy and certificate authorities, by which the gateway goes on. */
export function outboundOf(order: GatewayOrder, fronting: Fronting): Environment {
  const caller = { ...order.caller, ...fronting.outbound };
  const authorities = Object.entries(caller).filter(([name]) =>
    [...AUTHORITY_VARIABLES, TRUSTS_ALL].includes(name),
  );
  return {
    ...Object.fromEntries(authorities),
    ...(proxyOfVariables(caller) ?? proxyOfPackageManager(order, fronting)),
  };
}

function proxyOfVariables(env: Environment): Environment | null {
  const read = (name: string): string => env[name]?.trim() || env[name.toUpperCase()]?.trim() || "";
  const forAll = read("all_proxy");
  const [http_proxy, https_proxy] = [read("http_proxy") || forAll, read("https_proxy") || forAll];
  // Most harnesses ignore a SOCKS proxy, so nobody has had to exempt a model server on this machine from it.
  const exempt = [read("no_proxy"), ...(/^socks/i.test(http_proxy) ? LOOPBACK : [])];
  return http_proxy || https_proxy
    ? { http_proxy, https_proxy, no_proxy: exempt.filter(Boolean).join(",") }
    : null;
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
