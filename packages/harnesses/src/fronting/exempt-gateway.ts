import type { Environment } from "@warden/protocol";

const PROXY = /^(https?|all)_proxy$/i;
const GATEWAY_HOST = "127.0.0.1";

/**
 * The variables that keep the gateway's address from a proxy, which could not reach the work's own loopback. There are
 * none if `variables` name no proxy.
 */
export function exemptGateway(variables: Environment): Environment {
  const exempt = variables.no_proxy || variables.NO_PROXY || "";
  const hasProxy = Object.entries(variables).some(([name, value]) => PROXY.test(name) && value !== "");
  if (!hasProxy || exempt === "*") return {};
  const list = isGatewayExempt(exempt) ? exempt : [exempt, GATEWAY_HOST].filter(Boolean).join(",");
  // Some programs read only the small letters, and others only the capitals.
  return { no_proxy: list, NO_PROXY: list };
}

export function isGatewayExempt(noProxy: string): boolean {
  return noProxy.split(/[\s,]+/).some((entry) => entry === GATEWAY_HOST || entry === "*");
}
