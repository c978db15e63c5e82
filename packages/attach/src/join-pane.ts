import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { badInput, WardenError } from "@warden/base";
import type { ReplyOf } from "@warden/protocol";

type Pane = ReplyOf<"terminal">;

const DEADLINE_MS = 10_000;
/** On a pane of warden's own server in which `attach` runs: its pid. */
const GUEST = "@warden_guest";
const HINT = "#[reverse] #{session_name} #[default] Ctrl-Q leaves; the run goes on";

/** Runs a tmux client on this terminal until it detaches. Inside another tmux it nests, which needs nothing of that one. */
export async function joinPane(pane: Pane): Promise<void> {
  const session = `=${pane.session}:`;
  const host = findHostPane(pane);
  if (host?.session === pane.session) {
    throw badInput("this is that run's own terminal", "press Ctrl-Q to leave it");
  }
  // Attached from a pane of the same server, the outer client hears Ctrl-Q first, and must pass it on.
  const leave = ["if-shell", `kill -0 #{${GUEST}} 2>/dev/null`, "send-keys C-q", "detach-client"];
  const options = {
    prefix: "None",
    mouse: "on",
    status: "on",
    "status-style": "dim",
    "status-format[0]": HINT,
  };
  ask(pane, [
    ["bind-key", "-n", "C-q", ...leave],
    ...Object.entries(options).map(([name, value]) => ["set-option", "-t", session, name, value]),
    ...(host ? [["set-option", "-p", "-t", host.id, GUEST, `${process.pid}`]] : []),
  ]);

  const { TMUX: _server, TMUX_PANE: _pane, ...env } = process.env;
  const client = spawn(pane.binary, [...flags(pane), "attach-session", "-t", session], {
    env,
    stdio: ["inherit", "inherit", "pipe"],
  });
  // Left behind, the client would keep the terminal. It restores it when it is told to end.
  const dismiss = (): void => void client.kill();
  process.once("exit", dismiss);
  const [[code], complaint] = await Promise.all([once(client, "exit"), text(client.stderr)]);
  process.off("exit", dismiss);
  if (host && code === 0) ask(pane, [["set-option", "-pu", "-t", host.id, GUEST]]);
  if (code !== 0) throw unreachable(complaint);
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
