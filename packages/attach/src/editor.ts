import { badInput } from "@warden/base";
import { type Destination, say, type VisitResult, visit } from "./visit.ts";

/** These have been closed when they return. Any other may only have told a window to open, however long that took. */
const IN_TERMINAL = /^(?:\S*\/)?(?:n?vim?|nano|pico|hx|helix|micro|kak|joe|mcedit|mg|ne|ed|emacs)(?: |$)/;
const TOLD_TO_WAIT = / (?:--wait|-w|--block|--nofork|-nw|--tty)(?: |$)/;
const ENTER = ["\r", "\n"];
/** Esc, Ctrl-C, Ctrl-D and Ctrl-Q. */
const LEAVE = ["\x1b", "\x03", "\x04", "\x11", "q"];
const FROM_A_SANDBOX = [
  "These files were written in a sandbox, and your editor is outside it. Its git config and hooks are left behind,",
  "but a language server, a task or a project's settings could run them: do not trust the folder if the editor asks.",
  "Enter opens it; Esc goes back",
];

/**
 * Opens the user's editor on the run's workspace, and resolves once they have finished. A caller that draws a screen of its own
 * must have let go of the terminal, and of standard input.
 */
export async function openEditor(destination: Destination): Promise<VisitResult> {
  const editor = chooseEditor(process.env);
  const { sandboxed, state } = destination.run;
  if (!process.stdin.isTTY) throw badInput("an editor needs a terminal", "use `warden exec` from a script");
  // The daemon refuses a sandbox that is at work, so there is nothing to ask.
  if (sandboxed && state !== "running" && !(await confirm(FROM_A_SANDBOX)))
    return { code: 0, saved: null, warnings: [] };
  return visit(destination, {
    kind: "editor",
    // As in git, a shell reads the variable, so it may hold arguments and quotes.
    command: ["/bin/sh", "-c", `${editor} "$@"`, editor, "."],
    async isDone(code) {
      if (code !== 0 || IN_TERMINAL.test(editor) || TOLD_TO_WAIT.test(editor)) return true;
      return confirm([
        "The workspace is held for your editor. Enter says that you have finished, and saves what you changed;",
        "Esc goes back and holds it for a day, or until you open it again and press Enter",
      ]);
    },
  });
}

function chooseEditor({ VISUAL, EDITOR, TERM }: NodeJS.ProcessEnv): string {
  return (TERM !== "dumb" && VISUAL) || EDITOR || "vi";
}

/** False too if the terminal is closed. */
function confirm(lines: string[]): Promise<boolean> {
  const { stdin } = process;
  const wasRaw = stdin.isRaw;
  return new Promise((resolve) => {
    function answer(isYes: boolean): void {
      stdin.off("data", onKeys).off("end", onEnd).setRawMode(wasRaw).pause();
      resolve(isYes);
    }
    function onKeys(keys: Buffer | string): void {
      const key = keys.toString();
      if (ENTER.includes(key) || LEAVE.includes(key)) answer(ENTER.includes(key));
    }
    const onEnd = (): void => answer(false);
    stdin.setRawMode(true).on("data", onKeys).once("end", onEnd).ref().resume();
    lines.forEach(say);
  });
}
