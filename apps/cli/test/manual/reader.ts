import fs from "node:fs";
import { inTerminal, LAUNCHER, read, until } from "@warden/test-kit";
import { expect } from "vitest";
import { ROOT } from "../../../../tooling/lib/root.mjs";

const ENDED = /\[exit \d+\]$/;
/** A page marks a command that is meant to fail with this comment. */
const FAILS = /# fails\b/;
/** Each command has a shell of its own, which takes the folder and the variables that the last one left. */
const SHELL =
  '. "$0"; eval "$1"; code=$?; { export -p | grep -v " TMUX"; printf "cd %q" "$PWD"; } >"$0"; exit $code';

/** The commands of a page's `sh` blocks, with their comments. */
function commandsIn(page: string): string[] {
  return [...read(`${ROOT}/${page}`).matchAll(/^```(?:sh|bash|shell)\n(.*?)^```/gms)]
    .flatMap(([, block]) => block.replaceAll("\\\n", "").split("\n"))
    .filter((line) => /^[^#\s]/.test(line));
}

/** The text that a page tells its reader to save, in a block marked `file=NAME`. */
export function fileIn(page: string, name: string): string {
  const blocks = [...read(`${ROOT}/${page}`).matchAll(/^```\w+ file=(\S+)\n(.*?)^```/gms)];
  return blocks.find(([, each]) => each === name)[2];
}

/**
 * Someone who types the commands of `page` into a real terminal, in order. `fillIn` has the real values of the page's
 * placeholders.
 */
export function readerOf(page: string, fleet, { cwd = fleet.dir, fillIn = {} } = {}) {
  const remaining = commandsIn(page);
  const state = fleet.file("shell-state");
  fs.mkdirSync(fleet.file("bin"), { recursive: true });
  fs.symlinkSync(LAUNCHER, fleet.file("bin", "warden"));

  const reader = {
    fillIn,
    remaining,
    openShell: (folder: string): void => fs.writeFileSync(state, `cd ${JSON.stringify(folder)}`),

    /** Types one line, and gives the screen once it has ended. `meanwhile` gets the terminal, to press keys in. */
    async type(line: string, meanwhile = async (_terminal) => {}, env = {}): Promise<string> {
      const filled = Object.entries(fillIn).reduce((text, [from, to]) => text.replaceAll(from, to), line);
      expect(filled, "a placeholder is left").not.toMatch(/https:\/\/|YOUR_/);
      const program = ["bash", "-o", "pipefail", "-c", SHELL, state];
      const terminal = inTerminal(fleet, [filled], { program, env, width: 160, height: 100 });
      await meanwhile(terminal);
      await until(`\`${line}\` has ended`, () => ENDED.test(terminal.screen()), 150_000).catch((error) => {
        throw new Error(`${error.message}:\n${terminal.screen()}`);
      });
      const screen = terminal.screen("-J", "-S", "-");
      expect(screen, line).toMatch(FAILS.test(line) ? /\[exit [12]\]$/ : /\[exit 0\]$/);
      return screen;
    },

    /** Types the page's commands up to the next that starts with `start`, and gives that one's screen. */
    async through(start: string, meanwhile?): Promise<string> {
      const at = remaining.findIndex((line) => line.startsWith(start));
      expect(at, `${page} goes on to ${start}`).not.toBe(-1);
      for (const line of remaining.splice(0, at)) await reader.type(line);
      return reader.type(remaining.shift(), meanwhile);
    },

    async toTheEnd(): Promise<void> {
      for (const line of remaining.splice(0)) await reader.type(line);
    },
  };
  reader.openShell(cwd);
  return reader;
}

/** Quits the dashboard once it shows `pattern`. */
export function quitAt(pattern: RegExp) {
  return async (terminal): Promise<void> => {
    await terminal.shows(pattern);
    terminal.type("q");
  };
}
