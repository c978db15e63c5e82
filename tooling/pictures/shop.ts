import { write } from "../../apps/cli/test/work/support.ts";
import { startInteractive, withTerminals } from "../test-kit/src/index.ts";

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

/** A day in a small project: a question, an ended turn, a blocked change, a ready one and a plan. */
export async function withShop() {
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
  await fleet.closed(
    await fleet.post(task("vat", "Add VAT to an order's total", "tax", { check: "true", tag: "week" })),
  );
  await fleet.closed(
    await fleet.post(
      task("mail", "Try a failed mail again", "retry", { check: "false", fix: 0, tag: "week" }),
    ),
  );
  const asker = await fleet.post(
    task("invoices", "Send invoices as PDF", "install", { agent: "claude", permissions: "ask" }),
  );
  const talker = await startInteractive(fleet, task("search", "Search the catalogue", "search"));
  await fleet.when(asker, "asks", ({ question }) => question !== null);
  await fleet.when(
    talker.id,
    "has ended its turn",
    ({ activity, summary }) => activity === "idle" && summary,
  );
  for (const [name, script, after] of [
    ["schema", "true", []],
    ["api", "sleep 600", ["schema"]],
    ["import", "true", ["schema"]],
    ["pages", "true", ["api"]],
    ["release", "true", ["pages", "import"]],
  ])
    await fleet.sh(script, { name, after });
  return { fleet };
}
