import { type HostRule, parseHostRules } from "@warden/base";
import type { HostRules } from "@warden/gateway";
import { exemptGateway } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import { GATEWAY_ORIGIN, type GatewayTask } from "@warden/run-folder";
import type { Fronting } from "./fronting.ts";
import type { GatewayOrder } from "./gateway-order.ts";
import { forwardsFor, isForwardable, isOnLoopback, ownLoopback } from "./loopback.ts";
import { outboundOf } from "./outbound.ts";
import { inBothCases, proxiesIn, proxyVariablesOf } from "./proxy-variables.ts";

export interface NetworkPlan extends Pick<GatewayTask, "forwards"> {
  /** Null unless its network is `allowlist`. */
  hosts: HostRules | null;
  /** The user's own proxy and certificate authorities, for the gateway. */
  outbound: Environment;
  /** All of the work's variables. */
  env: Environment;
}

type Way = Omit<NetworkPlan, "outbound">;

/** Settles how the work reaches other hosts, and how its gateway does. */
export function planNetwork(order: GatewayOrder, fronting: Fronting): NetworkPlan {
  const outbound = outboundOf(order, fronting);
  switch (order.run.network) {
    case "none":
      return { outbound, hosts: null, env: fronting.env, forwards: [] };
    case "allowlist":
      return { outbound, ...throughGateway(order, fronting) };
    case "open":
      return { outbound, ...directly(order, fronting) };
  }
}

function throughGateway({ run, userNetwork }: GatewayOrder, fronting: Fronting): Way {
  const allowed = parseHostRules(run.allow_hosts ?? []);
  const trusted = [...(userNetwork?.registries ?? []), ...fronting.trustedHosts];
  const reached = [...allowed, ...trusted];
  const env = {
    ...fronting.env,
    ...inBothCases({
      http_proxy: GATEWAY_ORIGIN,
      https_proxy: GATEWAY_ORIGIN,
      no_proxy: ownLoopback(reached).join(","),
    }),
    // Yarn from version 2, and Electron's installer, pass over the usual variables.
    YARN_HTTP_PROXY: GATEWAY_ORIGIN,
    YARN_HTTPS_PROXY: GATEWAY_ORIGIN,
    ELECTRON_GET_USE_PROXY: "1",
  };
  const hosts = { allowed, trusted, quiet: fronting.quietHosts };
  return { hosts, env, forwards: forwardsFor(reached.filter(isForwardable)) };
}

function directly({ run, caller, userNetwork }: GatewayOrder, fronting: Fronting): Way {
  const users = run.sandboxed ? proxyVariablesOf(caller) : {};
  // A run that was given a variable in one case must not find the user's in the other.
  const given = Object.keys(fronting.env).map((name) => name.toLowerCase());
  const added = Object.fromEntries(
    Object.entries(users).filter(([name]) => !given.includes(name.toLowerCase())),
  );
  const env = { ...added, ...fronting.env };
  // Only a container has a loopback of its own while its network is open.
  const needed: HostRule[] =
    run.runtime === "docker" ? [...proxiesIn(added), ...(userNetwork?.registries ?? [])] : [];
  return {
    hosts: null,
    env: fronting.routes.length > 0 ? { ...env, ...exemptGateway(env) } : env,
    forwards: forwardsFor(needed.filter(isOnLoopback)),
  };
}
