import { countOf } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { HealthCheck, TmuxHealth } from "@warden/protocol";
import type { PaneScan } from "@warden/runtimes";
import type { Tmux } from "@warden/tmux";
import type { Runtimes } from "../../admission/runtimes.ts";
import { fail, ok, warn } from "../check.ts";

/** `knowsRuns` is false while the store cannot say which runs to expect. */
export function tmuxHealth(tmux: Tmux, runtimes: Runtimes, dataDir: DataDir, knowsRuns: boolean): TmuxHealth {
  const { server } = tmux;
  const sight = knowsRuns ? runtimes.local.sight : null;
  return {
    binary: server?.binary ?? null,
    version: server?.version ?? null,
    socket: dataDir.tmuxSocket,
    server_pid: server?.process.pid ?? null,
    expected: sight && (sight.kind === "clear" ? sight.seen.size : sight.expected),
    seen: sight && sight.kind !== "blind" ? sight.seen.size : null,
  };
}

export function tmuxCheck(tmux: Tmux, sight: PaneScan | null): HealthCheck {
  if (!sight) return fail("tmux", "it has not answered yet", "ask again in a moment");
  if (sight.kind === "blind") return fail("tmux", sight.error.message, sight.error.nextStep);
  return ok(
    "tmux",
    `tmux ${tmux.server?.version} at ${tmux.server?.binary} answers (pid ${tmux.server?.process.pid})`,
  );
}

export function sightCheck(sight: PaneScan | null, knowsRuns: boolean): HealthCheck {
  const meanwhile = "no run is ended or restarted meanwhile; `warden rescue ls` looks without tmux";
  if (!sight) return fail("sight", "there has been no scan yet", "ask again in a moment");
  if (sight.kind === "blind") return fail("sight", `blind: ${sight.error.message}`, meanwhile);
  if (sight.kind === "partial") return fail("sight", sight.cause, meanwhile);
  if (!knowsRuns) {
    const detail = `${countOf(sight.panes.length, "pane")}, and no store to compare them with`;
    return warn("sight", detail, "`warden rescue ls` lists the runs without the store");
  }
  if (sight.paneless.length === 0)
    return ok("sight", `${countOf(sight.seen.size, "run")} expected, and seen`);
  return warn(
    "sight",
    `${countOf(sight.paneless.length, "run goes", "runs go")} on with no pane: ${sight.paneless.slice(0, 5).join(", ")}`,
    "nothing is lost: output, outcome and cancel need no pane",
  );
}
