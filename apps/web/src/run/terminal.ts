import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { divertStyles } from "./strict-styles.ts";

export const KEPT_LINES = 5000;

const HYPERLINK = 8;
const SCROLL_KEYS: Record<string, (terminal: Terminal) => void> = {
  ArrowUp: (terminal) => terminal.scrollLines(-1),
  ArrowDown: (terminal) => terminal.scrollLines(1),
  PageUp: (terminal) => terminal.scrollPages(-1),
  PageDown: (terminal) => terminal.scrollPages(1),
  Home: (terminal) => terminal.scrollToTop(),
  End: (terminal) => terminal.scrollToBottom(),
};

/** A screen that only shows: it takes no input, answers no query, and makes no links. */
export function openTerminal(box: HTMLElement): { write(chunk: Uint8Array): Promise<void>; close(): void } {
  const { fontFamily, color, backgroundColor } = getComputedStyle(box);
  const restoreStyles = divertStyles();
  const terminal = new Terminal({
    disableStdin: true,
    convertEol: true,
    scrollback: KEPT_LINES,
    cursorInactiveStyle: "none",
    minimumContrastRatio: 4.5,
    fontFamily,
    fontSize: 13,
    lineHeight: 1.25,
    theme: { foreground: color, background: backgroundColor },
  });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  terminal.parser.registerOscHandler(HYPERLINK, () => true);
  // No key is left to the terminal, which would keep Tab to itself.
  terminal.attachCustomKeyEventHandler((event) => {
    const scroll = event.type === "keydown" && SCROLL_KEYS[event.key];
    if (scroll) {
      event.preventDefault();
      scroll(terminal);
    }
    return false;
  });
  terminal.open(box);
  terminal.textarea?.setAttribute("aria-label", "Terminal output; the arrow and page keys scroll it");
  fit.fit();
  const resizes = new ResizeObserver(() => fit.fit());
  resizes.observe(box);

  return {
    write: (chunk) => new Promise((resolve) => terminal.write(chunk, resolve)),
    close() {
      resizes.disconnect();
      terminal.dispose();
      restoreStyles();
    },
  };
}
