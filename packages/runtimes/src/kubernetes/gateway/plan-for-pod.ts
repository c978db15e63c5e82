import path from "node:path";
import { hostRuleOf, isLoopbackHost } from "@warden/base";
import { readIfPresent } from "@warden/files";
import type { GatewayPlan } from "@warden/gateway";
import type { Environment } from "@warden/protocol";
import { POD } from "../pod/layout.ts";

export interface PodGatewayPlan {
  plan: GatewayPlan;
  /** The files that it names, by their paths in the gateway's container. */
  files: Record<string, string>;
}

const AUTHORITY_FILES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"];
const PROXY = /^(https?|all)_proxy$/i;

/**
 * Fits a plan that was made for the daemon's machine to a pod. There the loopback is the agent's, which can listen on
 * any port of it, so no key is ever sent that way.
 */
export function planForPod({ routes, outbound, ...rest }: GatewayPlan): PodGatewayPlan {
  const files: Record<string, string> = {};
  const moved = Object.entries(withoutLocalProxies(outbound)).flatMap(([name, value]) => {
    if (!AUTHORITY_FILES.includes(name)) return [[name, value]];
    const file = path.join(POD.authorities, name);
    const content = readIfPresent(value);
    if (content === null) return [];
    files[file] = content;
    return [[name, file]];
  });
  const safe = routes.map((route) => (isLocal(route.upstream) ? { ...route, keys: [] } : route));
  return { plan: { ...rest, routes: safe, outbound: Object.fromEntries(moved) }, files };
}

/** A proxy on the loopback of the daemon's machine is out of a pod's reach. */
export function withoutLocalProxies(env: Environment): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name, value]) => !(PROXY.test(name) && isLocal(value))),
  );
}

function isLocal(address: string): boolean {
  // A proxy may be named with no scheme. Under `http`, a URL has only one spelling for each address.
  const url = `http://${address.trim().replace(/^\w+:\/\//, "")}`;
  return URL.canParse(url) && isLoopbackHost(hostRuleOf(new URL(url)).host);
}
