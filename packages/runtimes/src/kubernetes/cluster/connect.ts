import path from "node:path";
import type { KubeConfig } from "@kubernetes/client-node";
import { messageOf, WardenError } from "@warden/base";
import type { Environment } from "@warden/protocol";
import type { KubernetesSettings } from "@warden/settings";
import { Cluster } from "./cluster.ts";
import { mergeKubeconfigs } from "./kubeconfig.ts";

/** Loads the client library, which is large, and the login. It contacts nothing. */
export async function connect(settings: KubernetesSettings, env: Environment): Promise<Cluster> {
  const library = await import("./library.ts");
  const config = new library.KubeConfig();
  try {
    loadLogin(config, settings, env);
  } catch (error) {
    throw new WardenError(
      "runtime_unavailable",
      `there is no login for a Kubernetes cluster: ${messageOf(error).split("\n")[0]}`,
      "set kubernetes.kubeconfig in config.yaml, or KUBECONFIG for the daemon, and restart the daemon",
    );
  }
  const namespace = settings.namespace ?? config.getContextObject(config.getCurrentContext())?.namespace;
  return new Cluster(library, config, namespace?.trim() || "default");
}

// Not the library's own search, which ends at a guess: localhost:8080.
function loadLogin(config: KubeConfig, { kubeconfig, context }: KubernetesSettings, env: Environment): void {
  const listed = (env.KUBECONFIG ?? "").split(path.delimiter).filter(Boolean);
  const usual = listed.length > 0 ? listed : [path.join(env.HOME ?? "/", ".kube", "config")];
  const files = kubeconfig ? [kubeconfig] : usual;
  const merged = mergeKubeconfigs(files, context);
  if (merged) config.loadFromString(JSON.stringify(merged));
  else if (!kubeconfig && !context && env.KUBERNETES_SERVICE_HOST) config.loadFromCluster();
  else throw new Error(`there is no file ${files.join(" or ")}`);
}
