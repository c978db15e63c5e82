import fs from "node:fs";
import type { Page } from "playwright-core";
import { startBrowser } from "../browser.ts";
import { median, millisecondsOf, until } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const FILES = 1000;
const ROUNDS = 5;

const WRITER = `
for (let n = 0; n < ${FILES}; n++) {
  const lines = Array.from({ length: 40 }, (_, line) => "export const name" + line + ' = lookUp("key", ' + n + "); // A note.\\n");
  fs.writeFileSync("file-" + String(n).padStart(4, "0") + ".ts", lines.join(""));
}`;

/** It runs in the page, where the browser reports each task of over 50 ms. */
const WATCH_TASKS = `
window.longestTask = 50;
new PerformanceObserver((list) => {
  for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
}).observe({ type: "longtask" });`;

/** The cockpit's review of a change of 1,000 files: how soon it can be read, and the longest that it holds the page up. */
export async function review(scratch: Scratch): Promise<Row[]> {
  scratch.write(".gitconfig", "[user]\nname = Bench\nemail = bench@example.invalid\n");
  const warden = await Warden.start(scratch);
  const repo = fs.mkdtempSync(`${scratch.dir}/repo-`);
  await scratch.run(["sh", "-ec", 'cd "$0"; git init -qb main; git commit -q --allow-empty -m Start', repo]);
  await warden.run("run", "--wait", "--repo", repo, "--", process.execPath, "-e", WRITER);
  const browser = await startBrowser(scratch);

  const [openings, tasks]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.goto((await warden.json<{ url: string }>("web")).url);
    await page.getByRole("link", { name: "Review next" }).waitFor();
    await page.evaluate(WATCH_TASKS);
    openings.push(await millisecondsOf(() => open(page)));
    await readThrough(page);
    tasks.push(await page.evaluate<number>("longestTask"));
    await page.close();
  }
  const work = "a review of 1,000 files in the cockpit";
  return [
    {
      work: `${work}: from the key to coloured code`,
      unit: "ms",
      warden: median(openings),
      target: { atMost: 1000 },
    },
    { work: `${work}: its longest task`, unit: "ms", warden: median(tasks), target: { atMost: 200 } },
  ];
}

async function open(page: Page): Promise<void> {
  await page.keyboard.press("r");
  await shows(page, ".diff .hljs-keyword");
}

/** It goes to the last file, scrolls back through some, and folds and unfolds them all. */
async function readThrough(page: Page): Promise<void> {
  await shows(page, `.file-list li:nth-child(${FILES})`);
  await page.evaluate('document.querySelector(".file-list li:last-child button").click()');
  await shows(page, ".diff:last-child .hljs-keyword");
  for (let step = 0; step < 30; step++)
    await page.evaluate("scrollBy(0, -600); new Promise(requestAnimationFrame)");
  await page.keyboard.press("z");
  await shows(page, ".diff:last-child [aria-expanded=false]");
  await page.keyboard.press("z");
  await shows(page, ".diff:last-child .hljs-keyword");
}

/** A locator searches the whole page in the page's own thread, which would count as its work. */
async function shows(page: Page, selector: string): Promise<void> {
  const isThere = (): Promise<boolean> =>
    page.evaluate(`document.querySelector(${JSON.stringify(selector)}) !== null`);
  await until(selector, isThere);
}
