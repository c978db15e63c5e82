import type { DataDir } from "@warden/base/data-dir";
import type { Tmux } from "@warden/tmux";
import { terminalOf } from "../../execution/terminal.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Handlers } from "../http/handler.ts";

export function terminalHandlers(
  gate: StoreGate<RunViews>,
  tmux: Tmux,
  dataDir: DataDir,
): Handlers<"terminal"> {
  return {
    terminal: async ({ id }) => terminalOf(tmux, dataDir, await gate.services.resolve(id)),
  };
}
