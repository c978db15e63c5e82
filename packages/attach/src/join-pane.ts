import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { badInput, WardenError } from "@warden/base";
import type { ReplyOf, Run } from "@warden/protocol";
import { commandsFor, GUEST, showNotice, WANTS_NEXT } from "./pane-options.ts";
import { featuresOf } from "./terminal-features.ts";

type Pane = ReplyOf<"terminal">;

const DEADLINE_MS = 10_000;

/** Runs a tmux client on this terminal until it detaches. Inside another tmux it nests, which needs nothing of that one. */
export async function joinPane(pane: Pane, run: Run, notice?: string): Promise<"left" | "next"> {
  const session = `=${pane.session}:`;
  const host = findHostPane(pane);
  if (host?.session === pane.session) {
    throw badInput("this is that run's own terminal", "press Ctrl-Q to leave it");
  }
  ask(pane, [
    ...commandsFor(session, run),
    ...(host ? [["set-option", "-p", "-t", host.id, GUEST, `${process.pid}`]] : []),
  ]);

  const { TMUX: _server, TMUX_PANE: _pane, ...env } = process.env;
  const features = featuresOf(env).flatMap((feature) => ["-T", feature]);
  const client = spawn(
    pane.binary,
    [
      ...flags(pane),
      ...features,
      "attach-session",
      "-t",
      session,
      ...(notice ? [";", ...showNotice(notice)] : []),
    ],
    {
      env,
      stdio: ["inherit", "inherit", "pipe"],
    },
  );
  // Left behind, the client would keep the terminal. It restores it when it is told to end.
  const dismiss = (): void => void client.kill();
  process.once("exit", dismiss);
  const [[code], complaint] = await Promise.all([once(client, "exit"), text(client.stderr)]);
  process.off("exit", dismiss);
  if (code !== 0 && code !== WANTS_NEXT) throw unreachable(complaint);
  if (host) ask(pane, [["set-option", "-pu", "-t", host.id, GUEST]]);
  return code === WANTS_NEXT ? "next" : "left";
}

function findHostPane(pane: Pane): { id: string; session: string } | null {
  const ownTty = spawnSync("tty", { stdio: ["inherit", "pipe", "ignore"], encoding: "utf8" }).stdout?.trim();
  const rows = ask(pane, [["list-panes", "-a", "-F", "#{pane_tty} #{pane_id} #{session_name}"]]).split("\n");
  const [, id, session] = rows.map((row) => row.split(" ")).find(([tty]) => tty && tty === ownTty) ?? [];
  return id && session ? { id, session } : null;
}

/** With a deadline, so that a stuck server gives an error and not a frozen terminal. */
function ask(pane: Pane, commands: string[][]): string {
  const words = commands.flatMap((command, index) => (index === 0 ? command : [";", ...command]));
  const { status, stdout, stderr, error } = spawnSync(pane.binary, [...flags(pane), ...words], {
    encoding: "utf8",
    timeout: DEADLINE_MS,
    killSignal: "SIGKILL",
  });
  if (/option: allow-passthrough/.test(stderr ?? "")) {
    throw new WardenError(
      "runtime_unavailable",
      "this tmux would let the sandbox send anything to your terminal, your clipboard included",
      "install tmux 3.3 or later; until then, use `warden logs -f` and `warden send`",
    );
  }
  if (status !== 0 || error) throw unreachable(error?.message ?? stderr);
  return stdout;
}

function flags({ socket }: Pane): string[] {
  return ["-N", "-u", "-S", socket];
}

function unreachable(cause: string): WardenError {
  return new WardenError(
    "runtime_unavailable",
    `tmux could not show the run's pane: ${cause.trim() || "its server went away"}`,
    "see how the run stands with `warden ls`, and how tmux does with `warden doctor`",
  );
}
