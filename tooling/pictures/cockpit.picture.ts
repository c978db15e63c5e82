import path from "node:path";
import { test } from "vitest";
import { write } from "../../apps/cli/test/work/support.ts";
import { follow, openPage, PHONE, press, see } from "../../apps/web/test/browser.ts";
import { startInteractive, withTerminals } from "../test-kit/src/index.ts";

const DESK = { width: 1280, height: 900 };
/** If this names a folder, each screen is also saved there, at both sizes and in both schemes. */
const EVERY_SCREEN = process.env.PICTURES;

const BEFORE = `import { type Order } from "./orders.ts";

/** The amount that the customer pays, in cents. */
export function totalOf(order: Order): number {
  const net = order.items.reduce((sum, { price, count }) => sum + price * count, 0);
  return net + order.shipping;
}
`;
const AFTER = BEFORE.replace("\n\n", '\nimport { rateOf } from "./tax.ts";\n\n').replace(
  "  return net + order.shipping;",
  "  const tax = Math.floor(net * rateOf(order.country));\n  return net + tax + order.shipping;",
);
const TAX = `const RATES: Record<string, number> = { DE: 0.19, FR: 0.2, NL: 0.21 };

export function rateOf(country: string): number {
  return RATES[country] ?? 0;
}
`;

const edit = (files, said) => [
  {
    text: "Editing.",
    shell: Object.entries(files)
      .map(([name, text]) => `cat > ${name} <<'END'\n${text}END`)
      .join("\n"),
  },
  { text: said },
];

const SCRIPTS = {
  tax: edit(
    { "src/total.ts": AFTER, "src/tax.ts": TAX, "README.md": "# Shop\n\nTotals include **VAT**.\n" },
    "Totals now include **VAT**, by the order's country.\n\n- `rateOf` holds the rates\n- A country that it lacks pays none",
  ),
  retry: edit({ "src/mail.ts": "export const TRIES = 3;\n" }, "Mail is now tried three times."),
  search: edit(
    { "src/search.ts": "export {};\n" },
    "Search works for titles. Should it read **descriptions** too?",
  ),
  install: [{ text: "Installing.", shell: "npm install pdfkit" }, { text: "Done." }],
};

test("the cockpit", async () => {
  const { fleet, repo } = await withTerminals({ scripts: SCRIPTS });
  write(repo, { "src/total.ts": BEFORE, "README.md": "# Shop\n" });
  fleet.git(repo, "add", "--all");
  fleet.git(repo, "commit", "-m", "Add totals");
  await fleet.api("/api/v1/projects", { body: { name: "shop", repo } });
  const task = (name, title, script, more) => ({
    project: "shop",
    agent: "pi",
    name,
    title,
    prompt: `${title}\nSCRIPT:${script}`,
    ...more,
  });
  await fleet.closed(await fleet.post(task("vat", "Add VAT to an order's total", "tax", { check: "true" })));
  await fleet.closed(
    await fleet.post(task("mail", "Try a failed mail again", "retry", { check: "false", fix: 0 })),
  );
  await fleet.post(
    task("invoices", "Send invoices as PDF", "install", { agent: "claude", permissions: "ask" }),
  );
  await startInteractive(fleet, task("search", "Search the catalogue", "search"));
  for (const [name, script, after] of [
    ["schema", "true", []],
    ["api", "sleep 600", ["schema"]],
    ["import", "true", ["schema"]],
    ["pages", "true", ["api"]],
    ["release", "true", ["pages", "import"]],
  ])
    await fleet.sh(script, { name, after });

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
