import { type Browser, chromium } from "playwright-core";
import type { Scratch } from "./scratch.ts";

export async function startBrowser(scratch: Scratch): Promise<Browser> {
  const executablePath = (await scratch.run(["sh", "-c", "command -v chromium"])).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"], env: scratch.env });
  scratch.atEnd(() => browser.close());
  return browser;
}
