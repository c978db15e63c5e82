import { coversHost, isLoopbackHost, parseHostRule, parseHostRules } from "@warden/base";
import type { Network, RunSpec } from "@warden/protocol";
import type { RunRecord } from "../../runs/record.ts";
import { distinctHosts } from "../planning/plan-reach.ts";
import type { Isolation } from "../planning/plan-sandbox.ts";
import { widening } from "./widening.ts";

type Parent = Pick<RunRecord, "runtime" | "network" | "allow_hosts">;

const WIDTH: Record<Network, number> = { none: 0, allowlist: 1, open: 2 };

/** Gives a child's network, and refuses a network or a host that its parent does not have. */
export function confineNetwork(asked: RunSpec, parent: Parent): Network | undefined {
  // The sandbox that a local parent asks for is as closed as any other, unless it says otherwise.
  const isNewSandbox = (asked.runtime ?? parent.runtime) !== parent.runtime;
  const { network = isNewSandbox ? undefined : parent.network } = asked;
  if (network !== undefined && WIDTH[network] > WIDTH[parent.network]) {
    throw widening(`have --network ${network} where its parent has ${parent.network}`, "leave out --network");
  }
  const extra = asked.allow_hosts?.find((host) => !reaches(parent, host));
  if (extra === undefined) return network;
  throw widening(`be allowed the host ${extra}, which its parent is not`, "leave out that --allow-host");
}

/** Takes from a planned child the hosts of its project and the config that its parent does not have. */
export function confineHosts(planned: Isolation, asked: RunSpec, parent: Parent): Isolation {
  if (planned.network !== "allowlist") return planned;
  if (parent.network === "open")
    return { ...planned, allow_hosts: planned.allow_hosts.filter((host) => reaches(parent, host)) };
  // A child that names hosts means to have no others.
  return { ...planned, allow_hosts: distinctHosts(asked.allow_hosts ?? parent.allow_hosts ?? []) };
}

function reaches({ runtime, network, allow_hosts = [] }: Parent, host: string): boolean {
  const wanted = parseHostRule(host);
  if (wanted === null) return false;
  switch (network) {
    case "none":
      return false;
    case "allowlist":
      return parseHostRules(allow_hosts).some((rule) => coversHost(rule, wanted));
    case "open":
      // A container has a loopback of its own, so even an open one does not reach this machine's.
      return runtime !== "docker" || !isLoopbackHost(wanted.host);
  }
}
