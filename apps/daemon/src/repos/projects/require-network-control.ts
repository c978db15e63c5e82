import { badInput } from "@warden/base";
import type { Network, Project, RuntimeName } from "@warden/protocol";

const CONTROLS_NETWORK: Record<RuntimeName, boolean> = {
  local: false,
  bwrap: true,
  docker: true,
  kubernetes: false,
};

const DEMANDS: Record<Network, string | null> = {
  open: null,
  allowlist: "hold a run to a list of hosts",
  none: "keep a run off the network",
};

/** Refuses settings of a project's network that contradict each other or its runtime. */
export function requireNetworkControl({ runtime, network, allow_hosts }: Project): void {
  const hasHosts = allow_hosts.length > 0;
  const dropHosts = "drop its hosts (`--unset allow-hosts`)";
  if (hasHosts && network !== null && network !== "allowlist") {
    throw badInput(
      `--allow-host cannot go with --network ${network}`,
      `use --network allowlist, or ${dropHosts}`,
    );
  }
  const demand = DEMANDS[hasHosts ? "allowlist" : (network ?? "open")];
  if (demand === null || runtime === null || CONTROLS_NETWORK[runtime]) return;
  throw badInput(
    `the runtime ${runtime} cannot ${demand}`,
    `use --runtime bwrap or docker, or ${hasHosts ? dropHosts : "--network open"}`,
  );
}
