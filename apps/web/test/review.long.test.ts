import { startInteractive, until, withAgents, withTerminals } from "@warden/test-kit";
import { expect, test, vi } from "vitest";
import { withOrigin } from "../../cli/test/changes/support.ts";
import { expectAccessible, follow, openPage, PHONE, press, see } from "./browser.ts";

vi.setConfig({ testTimeout: 300_000 });

const SUMMARY = [
  "## Added **tax** &amp; rounding",
  "- [x] see [the rules](https://docs.example/tax), not [this](javascript:alert(1))",
  "",
  '<img src=x onerror="alert(1)"> ![chart](https://elsewhere.example/chart.png)',
].join("\n");

const logIn = async (fleet, options) => openPage((await fleet.json(["web"])).url, options);
const rowOf = (page, name) => page.locator(".change", { has: page.locator("strong", { hasText: name }) });
const fileOf = (page, path) => page.locator(".diff", { has: page.getByText(path, { exact: true }) });

test.each([
  ["at a desk", {}],
  ["on a phone", { viewport: PHONE, hasTouch: true, colorScheme: "dark" }],
])(
  "%s, a change goes from the inbox through line comments and a passing check to landed",
  async (_, options) => {
    const scripts = {
      tax: [
        { text: "Writing.", shell: "echo 'export const rate = 19;' > tax.ts; echo changed > a.txt" },
        { text: SUMMARY },
      ],
      mend: [{ text: "Mending.", shell: "echo 'export const rate = 0.19;' > tax.ts" }, { text: "Mended." }],
    };
    const { fleet, model, repo } = await withAgents({ scripts });
    const check = "grep -q 0.19 tax.ts";
    const id = await fleet.post({ agent: "pi", repo, name: "tax", prompt: "SCRIPT:tax", check, fix: 0 });
    const { git } = await fleet.closed(id);
    const page = await logIn(fleet, options);
    await see(page, /check failed · 2 files \+2 -1 · \$/, ".change");
    await expectAccessible(page);
    await follow(rowOf(page, "tax"), "Review");

    await page.getByRole("heading", { name: "Added tax & rounding" }).waitFor();
    await see(page, '<img src=x onerror="alert(1)">');
    expect(await page.locator(".markdown a").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      "https://docs.example/tax",
      "https://elsewhere.example/chart.png",
    ]);
    expect(await page.locator("main img").count()).toBe(0);

    await press(fileOf(page, "a.txt"), "Comment on deleted line 1");
    await page.getByLabel("Your comment on deleted line 1").fill("Why did this go?");
    await press(page, "Done");
    await fileOf(page, "tax.ts").scrollIntoViewIfNeeded();
    await fileOf(page, "tax.ts").locator(".hljs-keyword", { hasText: "const" }).waitFor();
    await press(fileOf(page, "tax.ts"), "Comment on line 1");
    await page.getByLabel("Your comment on line 1").fill("A fraction, please. SCRIPT:mend");
    await expectAccessible(page);
    // The second comment is still being typed.
    await page.reload();
    await see(page, "Why did this go?", ".line-comment");
    await press(page, "Send 2 comments");
    await expectAccessible(page);
    await press(page.getByRole("dialog"), "Send");

    await see(page, "check passed", ".change");
    await page.getByRole("link", { name: "Review next" }).waitFor();
    expect(await page.locator(".change").count()).toBe(1);
    const { runs, head } = await fleet.get(`/api/v1/changes/${id}`);
    expect(runs).toHaveLength(2);
    const { prompt } = await fleet.show(runs[1]);
    expect(prompt).toContain(git.head.slice(0, 10));
    expect(prompt).toMatch(/a\.txt:1 \(a line that you deleted\)\n`+text\noriginal\n`+\nWhy did this go\?/);
    expect(prompt).toMatch(/tax\.ts:1\n`+text\nexport const rate = 19;\n`+\nA fraction, please\./);
    expect(model.requests.find(({ script }) => script === "mend").raw).toContain("SCRIPT:tax");

    await page.keyboard.press("r");
    await page.locator(".review-bar").getByRole("button", { name: "Land" }).waitFor();
    expect(await page.getByRole("button", { name: /^Send/ }).count()).toBe(0);
    await page.keyboard.press("l");
    await see(page, head.slice(0, 7), "dialog[open]");
    await page.keyboard.press("Enter");
    await see(page, "Nothing is waiting for you");
    await until("it is merged", async () => (await fleet.get(`/api/v1/changes/${id}`)).state === "merged");
    expect(fleet.git(repo, "show", "main:tax.ts")).toBe("export const rate = 0.19;");
  },
);

test("a review has each patch under its own file and its actions in reach, and lands only what was read", async () => {
  const { fleet, repo, ran, byHand, changeOf } = await withOrigin({
    "run.sh": "true\n",
    "old name": "kept\n",
  });
  const run = await ran(
    `chmod +x run.sh; git mv 'old name' 'new "name"'; echo last > z.txt
    mkdir many; for n in $(seq 100 299); do seq $n $((n + 9)) > many/$n.txt; done`,
    { name: "wide" },
  );
  fleet.git(repo, "switch", run.git.branch);
  fleet.git(repo, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
  fleet.git(repo, "commit", "-m", "Add a submodule");
  fleet.git(repo, "switch", "main");
  const page = await logIn(fleet);
  await page.goto(`${fleet.daemon.url}/changes/${run.id}`);
  await see(page, "204 files", ".review-bar");
  for (const [listed, path, text] of [
    ["z.txt", "z.txt", "+last"],
    ["lib", "lib", "new submodule"],
    ["run.sh", "run.sh", "new mode 100755 (executable file)"],
    ['new "name"', 'old name → new "name"', "Renamed, with the same content."],
    ["250.txt", "many/250.txt", "+259"],
  ]) {
    await page.getByRole("navigation", { name: "Files" }).getByRole("button", { name: listed }).click();
    await fileOf(page, path).getByText(text).waitFor();
  }
  const land = page.getByRole("button", { name: "Land" });
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(10_000);
  expect((await land.boundingBox()).y).toSatisfy((y) => y > 0 && y < 200);
  await press(page, "Fold all");
  await page.locator(".diff table").first().waitFor({ state: "detached" });

  await land.click();
  byHand(run, { "unread.txt": "surprise\n" });
  await press(page.getByRole("dialog"), "Land");
  await see(page, "has moved on from", "dialog[open]");
  await press(page, "Go back");
  await see(page, "This change has moved on");
  expect([await land.count(), await page.getByText("unread.txt").count()]).toEqual([0, 0]);
  expect((await changeOf(run)).state).toBe("ready");
  await press(page, "Show the new diff");
  await see(page, "205 files", ".review-bar");
  await land.waitFor();

  await follow(page, "Inbox");
  byHand(run, { "later.txt": "" });
  await see(page, "206 files", ".change");
  await press(page, "Land");
  await see(page, "since you read it", "dialog[open]");
});

test("the inbox keeps its order as agents come to wait, compares changes, and draws a plan", async () => {
  const { fleet, repo } = await withTerminals();
  for (const name of ["one", "two"])
    await fleet.closed(await fleet.sh(`echo ${name} > a.txt`, { repo, name }));
  const page = await logIn(fleet, { viewport: PHONE });
  const names = () => page.locator(".group:first-of-type .change-link strong").allInnerTexts();
  await see(page, "conflicts with two in a.txt");

  const talk = await startInteractive(fleet, { agent: "pi", repo, name: "talk", prompt: "SCRIPT:edit" });
  await see(page, "Done.", ".change .markdown");
  expect(await names()).toEqual(["one", "two", "talk"]);
  await expectAccessible(page);
  await press(page, "1 agent waiting further down: sort");
  await page.locator(".change:first-child", { hasText: "your turn" }).waitFor();
  await follow(rowOf(page, "talk"), "Review");
  await press(fileOf(page, "a.txt"), "Comment on line 1");
  await page.getByLabel("Your comment on line 1").fill("SCRIPT:hello");
  await press(page, "Send 1 comment");
  await press(page.getByRole("dialog"), "Send");
  await fleet.when(talk.id, "has had the comment", ({ summary }) => summary === "Hello.");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await follow(page, "Inbox");
  await see(rowOf(page, "talk"), "Hello.", ".markdown");
  expect(await page.getByLabel("Interrupt").count()).toBe(0);

  await page.getByLabel("Compare one").check();
  await page.getByLabel("Compare two").check();
  await follow(page, "Compare 2 changes");
  await see(page, "1 file +1 -1", ".compared");
  expect(await page.locator(".compared h2").allInnerTexts()).toEqual(["one", "two"]);
  await expectAccessible(page);

  const step = (name, script, after) => fleet.sh(script, { name, after });
  await step("schema", "true");
  await step("api", "sleep 300", ["schema"]);
  await step("docs", "true", ["schema"]);
  await step("release", "true", ["api", "docs"]);
  await follow(page, "Inbox");
  await follow(page, "schema, api, docs and 1 more");
  await page.getByRole("link", { name: "release waiting after api, docs" }).waitFor();
  await page.reload();
  await page.locator(".plan .edge").nth(3).waitFor({ state: "attached" });
  const [schema, api, docs, release] = await page
    .locator(".step")
    .evaluateAll((steps) => steps.map((each) => each.getBoundingClientRect().y));
  expect([schema < api, api === docs, docs < release]).toEqual([true, true, true]);
  await expectAccessible(page);

  await follow(page, "Inbox");
  await press(rowOf(page, "talk"), "Merge");
  await press(page.getByRole("dialog"), "Merge");
  await see(page, "talk is merged into main");
  expect([fleet.git(repo, "show", "main:a.txt"), (await fleet.show(talk.id)).state]).toEqual([
    "changed",
    "running",
  ]);
});
