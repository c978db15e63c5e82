import { LocalRuntime } from "@warden/runtimes";
import type { Host } from "../core/host.ts";
import { Runtimes } from "./registry.ts";

type Parts = Pick<Host, "dataDir" | "settings" | "table" | "tmux" | "self" | "installation">;

/** Making a runtime loads no library and reaches no engine. `runner` is the argv that starts the runner. */
export function createRuntimes({ settings, table, tmux }: Parts, runner: string[]): Runtimes {
  const local = new LocalRuntime({ tmux, table, maxPanes: settings.tmux.max_panes, runner });
  return new Runtimes(local, [], settings.runtime);
}
