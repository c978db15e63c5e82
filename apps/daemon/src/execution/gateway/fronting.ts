import { coversHost, type HostRule, parseHostRules } from "@warden/base";
import { findHarness, type Lead, leadLocally, type OpenAccess } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import { GATEWAY_ORIGIN } from "@warden/run-folder";
import type { RunRecord } from "../../runs/record.ts";
import type { GatewayOrder } from "./gateway-order.ts";

export interface Fronting extends Lead {
  /** All of the work's variables, with placeholders for its keys and the gateway for its providers. */
  env: Environment;
  /** What the harness must reach directly. */
  trustedHosts: HostRule[];
  quietHosts: HostRule[];
}

const GITHUB = { host: "github.com", port: 443 };

/** Every sandboxed agent is fronted. A local one is only for its API keys, and only if something must be read on the way. */
export async function planFronting({ run, env, cwd, access, isCapped }: GatewayOrder): Promise<Fronting> {
  const direct = { routes: [], env, args: [], files: {}, trustedHosts: [], quietHosts: [] };
  if (access)
    return run.network === "none" ? { ...direct, env: withoutRoutes(env) } : inSandbox(run, env, access);
  const harness = findHarness(run.harness);
  const user = { env, program: run.internal.binary ?? null, model: run.model };
  const lead =
    harness && (isCapped || harness.hidesProviderErrors) ? await leadLocally(harness, user, cwd) : null;
  return lead ? { ...direct, ...lead, env: { ...env, ...lead.env } } : direct;
}

function inSandbox(run: RunRecord, env: Environment, access: OpenAccess): Fronting {
  const { routes, args, files, outbound, trustedHosts, quietHosts } = access;
  const reachesGitHub =
    run.network === "open" || parseHostRules(run.allow_hosts ?? []).some((rule) => coversHost(rule, GITHUB));
  const spared = reachesGitHub ? null : access.withoutGitHub;
  return {
    routes,
    env: { ...spared?.env, ...env },
    args: [...args, ...(spared?.args ?? [])],
    files,
    outbound,
    trustedHosts: parseHostRules(trustedHosts),
    quietHosts: parseHostRules(quietHosts),
  };
}

function withoutRoutes(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([, value]) => !value.startsWith(GATEWAY_ORIGIN)));
}
