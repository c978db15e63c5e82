import { type HostRule, parseHostRules } from "@warden/base";
import { findHarness, type Lead, leadLocally } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import { GATEWAY_ORIGIN } from "@warden/run-folder";
import type { GatewayOrder } from "./gateway-order.ts";

export interface Fronting extends Lead {
  /** All of the work's variables, with placeholders for its keys and the gateway for its providers. */
  env: Environment;
  /** What the harness must reach directly. */
  trustedHosts: HostRule[];
  quietHosts: HostRule[];
}

/** Every sandboxed agent is fronted. A local one is only under a cap or a budget, and only for its API keys. */
export async function planFronting({ run, env, cwd, access, isCapped }: GatewayOrder): Promise<Fronting> {
  const direct = { routes: [], env, args: [], files: {}, trustedHosts: [], quietHosts: [] };
  if (access) {
    if (run.network === "none") return { ...direct, env: withoutRoutes(env) };
    const { routes, args, files, outbound } = access;
    const hosts = {
      trustedHosts: parseHostRules(access.trustedHosts),
      quietHosts: parseHostRules(access.quietHosts),
    };
    return { routes, env, args, files, outbound, ...hosts };
  }
  const harness = findHarness(run.harness);
  const user = { env, program: run.internal.binary ?? null, model: run.model };
  const lead = harness && isCapped ? await leadLocally(harness, user, cwd) : null;
  return lead ? { ...direct, ...lead, env: { ...env, ...lead.env } } : direct;
}

function withoutRoutes(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([, value]) => !value.startsWith(GATEWAY_ORIGIN)));
}
