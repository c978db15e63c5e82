import type { DataDir } from "@warden/base/data-dir";
import type { ReplyOf } from "@warden/protocol";
import { sessionName } from "@warden/runtimes";
import type { Tmux } from "@warden/tmux";
import { forbiddenByState, requireAllowed } from "../runs/allowed.ts";
import { attemptOf } from "../runs/places.ts";
import type { RunRecord } from "../runs/record.ts";

/** What a tmux client on this machine needs to join an interactive run's pane. */
export function terminalOf({ server }: Tmux, dataDir: DataDir, run: RunRecord): ReplyOf<"terminal"> {
  requireAllowed("terminal", run);
  if (!server) throw forbiddenByState(run, "it has no terminal now");
  return { binary: server.binary, socket: dataDir.tmuxSocket, session: sessionName(attemptOf(dataDir, run)) };
}
