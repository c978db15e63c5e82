import type { DataDir } from "@warden/base/data-dir";
import { sessionName } from "@warden/runtimes";
import type { Tmux } from "@warden/tmux";
import { forbiddenByState, requireAllowed } from "../../runs/allowed.ts";
import { attemptOf } from "../../runs/places.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Handlers } from "../http/handler.ts";

export function terminalHandlers(
  gate: StoreGate<RunViews>,
  tmux: Tmux,
  dataDir: DataDir,
): Handlers<"terminal"> {
  return {
    async terminal({ id }) {
      const run = await gate.services.resolve(id);
      requireAllowed("terminal", run);
      if (!tmux.server) throw forbiddenByState(run, "it has no terminal now");
      const session = sessionName(attemptOf(dataDir, run));
      return { binary: tmux.server.binary, socket: dataDir.tmuxSocket, session };
    },
  };
}
