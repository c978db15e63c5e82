import { sessionName } from "@warden/runtimes";
import type { Host } from "../../core/host.ts";
import type { CoreKeeper } from "../../core/keeper.ts";
import { attemptOf } from "../../fleet/places.ts";
import { forbiddenByState } from "../../supervision/controls.ts";
import type { Handlers } from "../handler.ts";

export function terminalHandlers({ tmux, dataDir }: Host, keeper: CoreKeeper): Handlers<"terminal"> {
  return {
    async terminal({ id }) {
      const run = await keeper.core.resolve(id);
      if (!run.interactive) throw forbiddenByState(run, "it is headless, and has no terminal");
      if (run.state !== "running" || !tmux.server) throw forbiddenByState(run, "it has no terminal now");
      const session = sessionName(attemptOf(dataDir, run));
      return { binary: tmux.server.binary, socket: dataDir.tmuxSocket, session };
    },
  };
}
