import { expect, test } from "vitest";
import { looksLikeDialog } from "../../src/interactive/dialogs.ts";
import { TerminalText } from "../../src/interactive/terminal-text.ts";

function screenOf(text) {
  const lines = text.split("\n");
  return {
    lines,
    cursor: { x: lines.at(-1).length, y: lines.length - 1, isVisible: true },
    isAttached: false,
  };
}

test.each([
  ["Trust this folder?\n❯ 1. No, exit\n  2. Yes", true],
  ["╭────────╮\n│ > Yes  │\n│   No   │\n╰────────╯", true],
  ["Overwrite? [y/N] ", true],
  ["Proceed?  [Yes]  No", true],
  ["Welcome.\nPress Enter to continue", true],
  ["Steps:\n1. build\n2. test", false],
  ["> yes\nDone.", false],
  ["Overwrite? [y/N] y\n$ ", false],
  ["❯ Yes\n  No\nChosen.\n>>> ", false],
])("%j is a dialog: %s", (text, isDialog) => {
  expect(looksLikeDialog(screenOf(text))).toBe(isDialog);
});

test.each([
  ["\x1b]0;title\x07\x1b[1mbold\x1b[0m 🦊\r\n", "bold 🦊\n"],
  ["10%\r50%\r100%\r\n", "100%\n"],
  ["$ ecgo\b\b\x1b[Kho hi\r\n", "$ echo hi\n"],
  ["one\x1b[5Gtwo\x1b[Cthree", "one two three\n"],
  ["\x1b[2J\x1b[1;1Htop\x1b[2;3Hbelow", "top\n  below\n"],
])("%j reads as %j, wherever it is split", (bytes, readable) => {
  const characters = [...bytes];
  for (let cut = 0; cut <= characters.length; cut++) {
    const text = new TerminalText();
    const pieces = [characters.slice(0, cut), characters.slice(cut)].map((piece) =>
      text.write(piece.join("")),
    );
    expect(pieces.join("") + text.end()).toBe(readable);
  }
});

test("a prompt is given out before its line ends, and not again", () => {
  const text = new TerminalText();
  expect([text.write(">>> "), text.peek(), text.peek(), text.write("1+1\r\n")]).toEqual([
    "",
    ">>>",
    "",
    " 1+1\n",
  ]);
});
