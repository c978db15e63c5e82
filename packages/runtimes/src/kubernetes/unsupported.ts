import { badInput } from "@warden/base";
import type { RunSpec } from "@warden/protocol";

export function refuseUnsupported({ interactive, network = "open", allow_hosts = [] }: RunSpec): void {
  if (interactive) {
    const what = "a run on Kubernetes has no terminal";
    throw badInput(what, "leave out --interactive, or use another --runtime");
  }
  if (network === "allowlist" || allow_hosts.length > 0) {
    throw badInput(
      "a pod cannot be held to a list of hosts, since its containers share one network",
      "use --runtime docker or bwrap; or give --network open and no --allow-host, and restrict the namespace with a NetworkPolicy",
    );
  }
  if (network !== "open") {
    throw badInput(
      "warden cannot tell whether a cluster enforces a NetworkPolicy, so it cannot keep a pod off the network",
      "use --runtime docker or bwrap; or leave out --network, and restrict the namespace with a policy of your own",
    );
  }
}
