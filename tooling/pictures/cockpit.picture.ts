import path from "node:path";
import { test } from "vitest";
import { follow, openPage, PHONE, press, see } from "../../apps/web/test/browser.ts";
import { withShop } from "./shop.ts";

const DESK = { width: 1280, height: 900 };
/** If this names a folder, each screen is also saved there, at both sizes and in both schemes. */
const EVERY_SCREEN = process.env.PICTURES;

test("the cockpit", async () => {
  const { fleet } = await withShop();
  const page = await openPage((await fleet.json(["web"])).url, { viewport: DESK });
  async function save(name, docsName) {
    await page.locator("[aria-disabled=true]").first().waitFor({ state: "detached" });
    if (docsName) await page.screenshot({ path: `docs/images/${docsName}.png` });
    if (!EVERY_SCREEN) return;
    for (const [size, viewport] of Object.entries({ phone: PHONE, desk: DESK })) {
      await page.setViewportSize(viewport);
      for (const colorScheme of ["dark", "light"]) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: path.join(EVERY_SCREEN, `${name}-${size}-${colorScheme}.png`) });
      }
    }
  }

  await see(page, "npm install pdfkit");
  await see(page, "descriptions");
  await page.reload();
  await see(page, "check passed");
  await save("inbox", "cockpit");
  await page.getByLabel("Compare vat").check();
  await page.getByLabel("Compare mail").check();
  await save("ticked");
  await follow(page, "Compare 2 changes");
  await see(page, "time", ".compared");
  await save("compare");
  await follow(page, "Inbox");
  await follow(page, "and 2 more");
  await see(page, "release", ".plan");
  await save("plan");
  await follow(page, "Inbox");
  await follow(page, "Review next");
  await see(page, "const", ".diff");
  await save("review");
  await press(page.locator(".diff").last(), "Comment on line 7");
  await page.getByLabel("Your comment").fill("Round to the nearest cent, as the invoices do.");
  await press(page, "Done");
  await save("comment", "cockpit-review");
  await press(page, "Send 1 comment");
  await save("send");
  await press(page, "Go back");
  await follow(page, "its run");
  await follow(page, "Diff");
  await see(page, "const", ".diff");
  await save("diff-tab");
});
