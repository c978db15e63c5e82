import { badInput } from "@warden/base";
import type { RunSpec } from "@warden/protocol";

export function refuseUnsupported({ interactive, network }: RunSpec): void {
  if (interactive) {
    const what = "a run on Kubernetes has no terminal";
    throw badInput(what, "leave out --interactive, or use another --runtime");
  }
  if (network === "none") {
    throw badInput(
      "warden cannot tell whether a cluster enforces a NetworkPolicy, so it cannot keep a pod off the network",
      "use --runtime docker or bwrap; or leave out --network, and restrict the namespace with a policy of your own",
    );
  }
}
