import fs from "node:fs";
import path from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

export const PHONE = { width: 390, height: 800 };

let browser = null;

beforeAll(async () => {
  const executablePath = process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error("chromium is not on PATH; `npm test` installs it");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  browser = await chromium.launch({ executablePath, args });
});

afterAll(() => browser?.close());

/** A browser that has no cookie yet. Its test fails if a script throws, the policy blocks anything, or another site is asked. */
export async function openPage(url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(45_000);
  await context.addInitScript(() =>
    addEventListener(
      "click",
      (event) => event.detail === 1 && Object.assign(window, { tapped: event }),
      true,
    ),
  );
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on(
    "console",
    (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  page.on(
    "request",
    (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  // A login is complete once the page has kept its key.
  await page.waitForURL(({ search }) => !search.includes("warden-session-key"));
  return page;
}

export async function logIn(fleet, options = {}) {
  return openPage((await fleet.json(["web"])).url, options);
}

/** As a phone's browser may report a double tap: two clicks, each of which says that it is the first. */
export async function tapTwice(button) {
  await button.click({ trial: true });
  await button.evaluate((element) => {
    const click = () =>
      element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
    // A button that has only now moved takes neither tap, so this waits until it takes one.
    return new Promise(function attempt(resolve) {
      if (!click()) return setTimeout(attempt, 50, resolve);
      click();
      resolve();
    });
  });
}

export function see(page, text, within = "body") {
  return page.locator(within).getByText(text).first().waitFor();
}

export function press(page, name) {
  return tap(page.getByRole("button", { name, exact: true }));
}

/** A button can move between the wait for it and the click, which it then ignores. A person would tap again. */
export async function tap(button, options = {}) {
  // The page is gone if the tap has loaded another.
  const wasIgnored = () =>
    button
      .page()
      .evaluate(() => window.tapped?.defaultPrevented)
      .catch(() => false);
  do await button.click(options);
  while (await wasIgnored());
}

export function follow(page, name) {
  return page.getByRole("link", { name }).first().click();
}

/** axe finds nothing serious, and nothing is wider than the window. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], preload: false }),
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    page.url(),
  ).toEqual([]);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    page.url(),
  ).toBeLessThanOrEqual(0);
}
