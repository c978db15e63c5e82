import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { startBrowser } from "../browser.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const WINDOW_MS = 30_000;
/** The usual stand-in for a phone in the middle of the market. */
const PHONE_SLOWDOWN = 4;

/** It starts with a full screen's worth behind it, and keeps its rate by the clock. */
const PRINTER = `
const start = Date.now() - 5000;
let n = 0;
setInterval(() => {
  let text = "";
  while (n < Date.now() - start) text += "line " + n++ + " \\x1b[32mok\\x1b[0m compiled src/module/file.ts with no warning in 12 ms\\n";
  process.stdout.write(text);
}, 10);`;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** The thread's processor time, in microseconds. */
  tdur?: number;
  args?: { name?: string };
}

/** The longest task of a page that follows 1,000 lines a second, from the tap that opens the run. */
export async function cockpit(scratch: Scratch): Promise<Row[]> {
  const warden = await Warden.start(scratch);
  const browser = await startBrowser(scratch);
  const rows: Row[] = [];
  for (const isPhone of [true, false]) {
    rows.push({
      work: `the cockpit's longest task at 1,000 lines a second, ${isPhone ? "as text on a phone" : "as a terminal"}`,
      unit: "ms",
      warden: await longestTask(warden, browser, isPhone),
      target: { atMost: 200 },
    });
  }
  return rows;
}

async function longestTask(warden: Warden, browser: Browser, isPhone: boolean): Promise<number> {
  const phone = { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true };
  const page = await browser.newPage(isPhone ? phone : {});
  const id = (await warden.run("run", "--", process.execPath, "-e", PRINTER)).trim();
  await page.goto((await warden.json<{ url: string }>("web")).url);
  await page.getByRole("link", { name: "Fleet" }).first().click();
  const link = page.locator(`a[href="/runs/${id}"]`);
  await link.waitFor();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: isPhone ? PHONE_SLOWDOWN : 1 });
  await browser.startTracing(page, { categories: ["toplevel"] });
  await link.click();
  await sleep(WINDOW_MS);
  const longest = longestIn(JSON.parse((await browser.stopTracing()).toString()).traceEvents);
  const shown = await page.locator(isPhone ? ".scroller" : ".xterm-rows").textContent();
  const newest = Number([...(shown ?? "").matchAll(/line\s(\d+)/g)].at(-1)?.[1]);
  if (!(newest >= WINDOW_MS)) throw new Error(`the page fell behind: it shows line ${newest}`);
  await page.close();
  await warden.run("cancel", id);
  return longest;
}

/** It counts processor time, since the daemon, the run and the browser's other threads share the cores with the page. */
function longestIn(events: TraceEvent[]): number {
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid}/${tid}`;
  const pages = new Set(events.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf));
  const tasks = events.filter((event) => event.name.endsWith("RunTask") && pages.has(threadOf(event)));
  if (tasks.length === 0) throw new Error("the trace has no task of the page");
  return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur), 0) / 1000;
}
