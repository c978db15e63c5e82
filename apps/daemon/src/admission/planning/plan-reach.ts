import { badInput, formatHostRule, parseHostRules } from "@warden/base";
import type { Network, Run, RunSpec } from "@warden/protocol";
import type { Runtime } from "@warden/runtimes";

export type Reach = Pick<Run, "network" | "allow_hosts">;

const LOCAL_REFUSALS: Record<Network, string | null> = {
  open: null,
  allowlist: "a local run cannot be held to a list of hosts",
  none: "a local run cannot be kept off the network",
};

const HOST_REFUSALS: Record<Network, string | null> = {
  allowlist: null,
  open: "--allow-host has no effect with --network open, which reaches every host",
  none: "--allow-host cannot go with --network none, which reaches no host",
};

/** Settles what a run may reach. `standing` has the hosts of its project and of the config. */
export function planReach(spec: RunSpec, runtime: Runtime, standing: string[]): Reach {
  const { network = runtime.defaultNetwork, allow_hosts: own = [] } = spec;
  if (!runtime.sandboxed) {
    const refusal = LOCAL_REFUSALS[own.length > 0 ? "allowlist" : network];
    const otherwise = own.length > 0 ? "leave out --allow-host" : "give --network open";
    if (refusal) throw badInput(refusal, `add --runtime bwrap, or ${otherwise}`);
  }
  const refusal = HOST_REFUSALS[network];
  if (refusal === null) return { network, allow_hosts: distinctHosts([...own, ...standing]) };
  if (own.length === 0) return { network, allow_hosts: [] };
  throw badInput(refusal, "leave out --allow-host, or start a run with --network allowlist");
}

/** Gives each host once, in its usual spelling. */
export function distinctHosts(hosts: string[]): string[] {
  return [...new Set(parseHostRules(hosts).map(formatHostRule))];
}
