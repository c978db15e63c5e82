import path from "node:path";
import { test } from "vitest";
import { openPage } from "../../apps/web/test/browser.ts";
import { inTerminal } from "../test-kit/src/index.ts";
import { withShop } from "./shop.ts";
import { terminalPage } from "./terminal-page.ts";

/** If this names a folder, each screen is also saved there, at both sizes and in both schemes. */
const EVERY_SCREEN = process.env.PICTURES;

/** Each screen, the keys that lead to it from the one before, and what it shows once it is whole. */
const SCREENS = [
  ["question", [], /need you.*◆ ready.*y approve/s],
  ["turn", ["j"], /▸ ◐ your turn.*b hand back/s],
  ["blocked", ["j"], /▸ ! blocked.*TRIES/s],
  ["ready", ["j"], /▸ ◆ ready.*Shop/s],
  ["compare", ["="], /Compare/],
  ["review", ["q", "Enter"], /Shop.*Enter comment/s],
  ["comment", ["]", "j", "j", "j", "Enter", "Read these from the config.", "Enter"], /you: Read/],
  ["land", ["l"], /Land vat/],
  ["continue", ["n", "z", "c", "Tab", "Tab", "Tab"], /▸Permissions/],
  ["details", ["C-c", "d"], /branch/],
  ["plan", ["/", "pages", "Enter", "BTab"], /waits for no other/],
  ["new", ["/", "C-c", "n", "Add a basket", "Up", "Up", "30", "Enter"], /has no unit/],
  ["runs", ["C-c", "L"], /TASK/],
  ["help", ["?"], /A question/],
];

test("the dashboard", async () => {
  const { fleet } = await withShop();
  const page = await openPage("about:blank", { deviceScaleFactor: EVERY_SCREEN ? 1 : 2 });
  async function save({ tmux }, width, scheme, file) {
    await page.setContent(terminalPage(tmux("capture-pane", "-peN").replace(/\n$/, ""), scheme, width));
    await page.locator("main").screenshot({ path: file });
  }

  const forDocs = inTerminal(fleet, ["tui"], { width: 110, height: 34 });
  await forDocs.shows(/◆ ready/);
  forDocs.type("g", "j", "j", "j");
  await forDocs.shows(/▸ ◆ ready.*Shop.*l land/s);
  await save(forDocs, 110, "dark", "docs/images/dashboard.png");
  if (!EVERY_SCREEN) return;

  for (const [width, height] of [
    [80, 24],
    [170, 40],
  ]) {
    const terminal = inTerminal(fleet, ["tui"], { width, height });
    for (const [name, keys, pattern] of SCREENS) {
      if (keys.length > 0) terminal.type(...keys);
      await terminal.shows(pattern);
      for (const scheme of ["dark", "light"])
        await save(
          terminal,
          width,
          scheme,
          path.join(EVERY_SCREEN, `dashboard-${name}-${width}-${scheme}.png`),
        );
    }
  }
});
