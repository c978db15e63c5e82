import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import type { ProcessTable } from "@warden/processes";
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
import { loadSandboxKeys, type Settings } from "@warden/settings";
import type { Tmux } from "@warden/tmux";
import { Runtimes } from "../admission/runtimes.ts";
import type { DaemonUser } from "../secrets/run-environment.ts";

interface Machine {
  dataDir: DataDir;
  settings: Settings;
  table: ProcessTable;
  tmux: Tmux;
  self: DaemonUser;
  /** Labels what this daemon makes in an engine or a cluster. */
  installation: string;
}

/** Making a runtime loads no library and reaches no engine. `runner` is the argv that starts the runner. */
export function createRuntimes(
  { dataDir, settings, table, tmux, self, installation }: Machine,
  runner: string[],
): Runtimes {
  const local = new LocalRuntime({ tmux, table, maxPanes: settings.tmux.max_panes, runner });
  const host = settings.docker.host ?? self.env.DOCKER_HOST;
  const tools = path.join(path.dirname(runner.at(-1) ?? ""), "../pod");
  const boxed = {
    tools,
    local,
    dataDir,
    view: new View(dataDir, settings.sandbox.read_only, [dockerSocketOf(host)]),
  };
  const { memory, cpus, pids } = settings.sandbox;
  const cgroups = {
    installation,
    env: self.env,
    limits: { memory, cpus, pids },
    configured: loadSandboxKeys(dataDir),
  };
  const bwrap = new BwrapRuntime({ ...boxed, searchPath: self.env.PATH, cgroups });
  const docker = new DockerRuntime({
    ...boxed,
    installation,
    host,
    settings,
    configured: cgroups.configured,
  });
  const kubernetes = new KubernetesRuntime({ settings, installation, env: self.env, tools });
  const others: Record<Exclude<RuntimeName, "local">, Runtime> = { bwrap, docker, kubernetes };
  return new Runtimes(local, Object.values(others), settings.runtime);
}
