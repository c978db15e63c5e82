import path from "node:path";
import type { RuntimeName } from "@warden/protocol";
import {
  BwrapRuntime,
  DockerRuntime,
  dockerSocketOf,
  KubernetesRuntime,
  LocalRuntime,
  type Runtime,
  View,
} from "@warden/runtimes";
import type { Host } from "../core/host.ts";
import { Runtimes } from "./registry.ts";

type Parts = Pick<Host, "dataDir" | "settings" | "table" | "tmux" | "self" | "installation">;

/** Making a runtime loads no library and reaches no engine. `runner` is the argv that starts the runner. */
export function createRuntimes(
  { dataDir, settings, table, tmux, self, installation }: Parts,
  runner: string[],
): Runtimes {
  const local = new LocalRuntime({ tmux, table, maxPanes: settings.tmux.max_panes, runner });
  const host = settings.docker.host ?? self.env.DOCKER_HOST;
  const boxed = {
    local,
    dataDir,
    view: new View(dataDir, settings.sandbox.read_only, [dockerSocketOf(host)]),
  };
  const bwrap = new BwrapRuntime({ ...boxed, searchPath: self.env.PATH });
  const docker = new DockerRuntime({ ...boxed, installation, host, settings });
  const tools = path.join(path.dirname(runner.at(-1) ?? ""), "pod");
  const kubernetes = new KubernetesRuntime({ settings, installation, env: self.env, tools });
  const others: Record<Exclude<RuntimeName, "local">, Runtime> = { bwrap, docker, kubernetes };
  return new Runtimes(local, Object.values(others), settings.runtime);
}
