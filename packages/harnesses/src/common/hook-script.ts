/** Names the folder that hooks write to. A variable spares every command line a path to quote. */
export const SIGNALS_VARIABLE = "WARDEN_SIGNALS";
/** Lists the signals in order, one `FILE KIND` a line. */
export const SIGNAL_INDEX = "signals";

/** Long enough for a question to wait over a holiday. */
export const HOOK_TIMEOUT_S = 14 * 86_400;

// sh, because a hook runs at every step and Node may be missing where the harness is.
const SIGNAL = `# Hands its input to warden's runner. With "wait", it then prints what the runner replies.
file=$(mktemp "$${SIGNALS_VARIABLE}/signal.XXXXXXXX") || exit 0
cat >"$file"
if [ "$2" = wait ]; then mkfifo "$file.reply" && exec 3<>"$file.reply" || exit 0; fi
echo "\${file##*/} $1" >>"$${SIGNALS_VARIABLE}/${SIGNAL_INDEX}" || exit 0
if [ "$2" = wait ] && read -r reply <&3 && [ -n "$reply" ]; then printf '%s\\n' "$reply"; fi
exit 0
`;

export const SIGNAL_FILES = { "signal.sh": SIGNAL };

/** Shell code that runs one of the files of a `TerminalInvocation`. */
export function script(name: string, ...args: string[]): string {
  return [`/bin/sh "$${SIGNALS_VARIABLE}/${name}"`, ...args].join(" ");
}

export function signalCommand(kind: string, waits = false): string {
  return script("signal.sh", kind, ...(waits ? ["wait"] : []));
}
