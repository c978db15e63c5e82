import fs from "node:fs";
import path from "node:path";
import type { KubeConfig } from "@kubernetes/client-node";
import { messageOf, WardenError } from "@warden/base";
import type { Environment } from "@warden/protocol";
import type { KubernetesSettings } from "@warden/settings";
import { Cluster } from "./cluster.ts";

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
  const named = kubeconfig ? [kubeconfig] : (env.KUBECONFIG ?? "").split(path.delimiter).filter(Boolean);
  const usual = path.join(env.HOME ?? "/", ".kube", "config");
  const [first, ...others] = named.length === 0 && fs.existsSync(usual) ? [usual] : named;
  if (first) config.loadFromFile(first);
  else if (env.KUBERNETES_SERVICE_HOST) config.loadFromCluster();
  else throw new Error(`KUBECONFIG is not set, and ${usual} does not exist`);

  for (const file of others) {
    const other = new (config.constructor as typeof KubeConfig)();
    other.loadFromFile(file);
    config.mergeConfig(other, Boolean(config.getCurrentContext()));
  }
  if (context) config.setCurrentContext(context);
  if (!config.getCurrentCluster()) {
    throw new Error(`the context "${config.getCurrentContext() ?? ""}" names no cluster`);
  }
}
