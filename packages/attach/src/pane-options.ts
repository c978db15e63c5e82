import { abridge, plainLine } from "@warden/base";
import type { Run } from "@warden/protocol";

/** On a pane of warden's own server in which `attach` runs: its pid. */
export const GUEST = "@warden_guest";
/** The exit code of a tmux client whose user has asked for the next run. */
export const WANTS_NEXT = 75;

const NAME_LENGTH = 24;
const NOTICE_MS = 3000;
const BAR = "#[reverse]#{@warden_name}#[default] Ctrl-Q leaves; Ctrl-\\ goes to the next that needs you";

/** The tmux commands that make a run's session ready for a person. */
export function commandsFor(session: string, run: Run): string[][] {
  const options = {
    prefix: "None",
    mouse: "on",
    status: "on",
    "status-style": "dim",
    "status-format[0]": BAR,
    "@warden_name": asText(abridge(plainLine(run.name ?? run.id), NAME_LENGTH)),
    "@warden_is_agent": run.command === null ? "1" : "0",
    "set-titles": run.sandboxed ? "off" : "on",
    "set-titles-string": "#{?#{==:#{pane_title},#{host}},warden,#{pane_title}}",
  };
  return [
    bindKey("C-q", "detach-client"),
    bindKey("C-\\", `detach-client -E 'exit ${WANTS_NEXT}'`),
    bindForAgents("S-Enter", "[13;2u"),
    bindForAgents("C-Enter", "[13;5u"),
    ...Object.entries(options).map(([name, value]) => ["set-option", "-t", session, name, value]),
    // With `on`, every pane of the server could write to the clipboard. A runner copies for a run that may.
    ["set-option", "-s", "set-clipboard", "external"],
    // tmux 3.2 has no such option and passes everything through, so for a sandbox that is an error.
    [
      "set-option",
      run.sandboxed ? "-p" : "-pq",
      "-t",
      session,
      "allow-passthrough",
      run.sandboxed ? "off" : "on",
    ],
  ];
}

/** The command that shows it in place of the bar for a moment. A message is expanded as a format and as a time. */
export function showNotice(text: string): string[] {
  return ["display-message", "-d", `${NOTICE_MS}`, ` ${plainLine(text).replace(/[#%]/g, "")} `];
}

/** Attached from a pane of the same server, the outer client hears the key first, and must pass it on. */
function bindKey(key: string, command: string): string[] {
  return [
    "bind-key",
    "-n",
    key,
    "if-shell",
    `kill -0 #{${GUEST}} 2>/dev/null`,
    `send-keys '${key}'`,
    command,
  ];
}

/** tmux passes such a key only to a program that asks in xterm's way, and Codex asks in kitty's alone. Each harness reads this form. */
function bindForAgents(key: string, afterEscape: string): string[] {
  const send = `send-keys -l "\\033${afterEscape}"`;
  return ["bind-key", "-n", key, "if-shell", "-F", "#{@warden_is_agent}", send, `send-keys ${key}`];
}

/**
 * An option's value is not expanded as a format, but the bar still reads `#[` in it as a style. The spaces keep tmux from
 * taking a first `-` for a flag, or a last `;` for the end of the command.
 */
function asText(text: string): string {
  return ` ${text.replaceAll("#", "##")} `;
}
