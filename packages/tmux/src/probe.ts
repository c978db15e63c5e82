import { formatDuration } from "@warden/base";
import { findServer } from "./find-server.ts";
import { askServer } from "./from-outside.ts";
import type { TmuxOptions } from "./options.ts";
import { LIST_PANES, parsePanes } from "./panes.ts";
import { locateBinary } from "./start-server.ts";
import { silenceError, tmuxError } from "./tmux-error.ts";

export type Probe =
  { kind: "no server"; binary: string } | { kind: "answers"; pid: number; binary: string; panes: number };

/** Asks the server once, with a client of its own, and starts nothing. Throws what is wrong. */
export async function probeTmux(options: TmuxOptions): Promise<Probe> {
  const { dataDir, table, timeoutMs } = options;
  const server = findServer(dataDir, await table.list());
  if (!server) return { kind: "no server", binary: locateBinary(options) };
  const { pid } = server;
  // A client of a stopped server would stay in its queue, even when killed.
  if (server.stopped) throw silenceError(pid, "is stopped");

  const binary = (await table.executable(pid)).pinned;
  const { ok, output } = await askServer(options, server, LIST_PANES, timeoutMs).catch(() =>
    Promise.reject(silenceError(pid, `has not answered for ${formatDuration(timeoutMs)}`)),
  );
  if (!ok) {
    throw tmuxError(
      `the tmux server (pid ${pid}) cannot be reached: ${output}`,
      "a running daemon brings a lost socket back",
    );
  }
  return { kind: "answers", pid, binary, panes: parsePanes(output.split("\n").filter(Boolean)).length };
}
