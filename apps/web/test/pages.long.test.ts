import path from "node:path";
import { awaitFile, startFleet, until, withAgents } from "@warden/test-kit";
import { expect, test, vi } from "vitest";
import { expectAccessible, follow, logIn, PHONE, press, see, tap, tapTwice } from "./browser.ts";

vi.setConfig({ testTimeout: 300_000 });

const idOf = (page) => new URL(page.url()).pathname.split("/")[2];
const hasFocus = (box) => box.evaluate((element) => element === document.activeElement);
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

test("the forms take the usual options in their own words, and a draft outlives the daemon and the run", async () => {
  let release = null;
  const heldUntil = new Promise((resolve) => {
    release = resolve;
  });
  const { fleet, repo } = await withAgents({
    scripts: { held: [{ text: "It is **done**.", heldUntil }] },
  });
  // The page must find the next daemon where this one is.
  const addr = new URL(fleet.daemon.url).host;
  fleet.configure({ addr });
  const page = await logIn(fleet, { viewport: PHONE });
  await follow(page, "New run");
  await page.getByLabel("Task").fill("SCRIPT:held");
  await press(page, "Dispatch");
  await see(page, "give “Repository” or “Folder”");
  expect(await page.getByLabel("Pull request").count()).toBe(0);
  await page.getByLabel("Repository").fill("~");
  await press(page, "Dispatch");
  await see(page, "or use “Folder” to work in it directly");
  const forged = fleet.repo("forged");
  fleet.git(forged, "remote", "add", "origin", `http://me:key@${addr}/shop/shop.git`);
  await page.getByLabel("Repository").fill(`~/${path.relative(fleet.home, forged)}`);
  await page.getByLabel("Pull request").selectOption("yes");
  await page.getByLabel("Repository").fill(`~/${path.relative(fleet.home, repo)}`);
  await page.getByLabel("Pull request").waitFor({ state: "detached" });
  await page.getByText("More options").click();
  await page.getByLabel("Timeout").fill("30");
  await press(page, "Dispatch");
  await see(page, "write 30s, 30m or 30h");
  await page.getByLabel("Timeout").fill("soon");
  await press(page, "Dispatch");
  await see(page, "“Timeout” must be");
  await page.getByLabel("Timeout").fill("30m");
  await page.getByLabel("Agent").selectOption("claude");
  await page.getByLabel("Permissions").selectOption("edits");
  await page.getByLabel("Runtime").selectOption("local");
  await page.getByLabel("Check").fill("test -f a.txt");
  await expectAccessible(page);
  await tapTwice(page.getByRole("button", { name: "Dispatch" }));

  const box = page.locator(".composer textarea");
  await box.pressSequentially("SCRIPT:hello");
  const id = idOf(page);
  expect(await fleet.running(id)).toMatchObject({ permissions: "edits", timeout_ms: 1_800_000 });
  await fleet.stop();
  await see(page, "unreachable ✗");
  await page.keyboard.type(" and 1");
  await fleet.start();
  release();
  await page.getByRole("button", { name: "Continue" }).waitFor();
  await page.keyboard.type(" then 2");
  expect([await box.inputValue(), await hasFocus(box)]).toEqual(["SCRIPT:hello and 1 then 2", true]);
  await see(page, "done", ".said.agent strong");
  expect((await fleet.get("/api/v1/runs")).total).toBe(1);

  await page.getByText("Options", { exact: true }).click();
  await page.getByLabel("Permissions").selectOption("all");
  await page.getByLabel("Model").fill("claude-haiku-4-5");
  await page.getByLabel("Check").fill("true");
  await see(page, "not pushed");
  // The repository has no remote.
  expect(await page.getByLabel("Pull request").count()).toBe(0);
  expect(await page.getByRole("button", { name: "Deliver" }).count()).toBe(0);
  await expectAccessible(page);
  await press(page, "Continue");
  await see(page, "The run that it continues");
  expect(await fleet.closed(idOf(page))).toMatchObject({
    continued_from: id,
    permissions: "all",
    model: "claude-haiku-4-5",
  });
  expect(await box.inputValue()).toBe("");

  await fleet.stop();
  fleet.configure({ addr, max_usd_per_day: 0.0001 });
  await fleet.start();
  const { today, budgets } = await fleet.get("/api/v1/spend");
  expect(budgets).toEqual([
    { project: null, max_usd_per_day: 0.0001, left_usd: 0, spent_usd: today.cost_usd },
  ]);
  await page.clock.setFixedTime(Date.now() + 40 * 86_400_000);
  await page.goto(`${fleet.daemon.url}/spend?days=7`);
  await see(page, `$${today.cost_usd.toFixed(4)} spent of $0.0001`);
  expect(await page.locator(".chart-bars > *").count()).toBe(7);
  await expectAccessible(page);
});

test("a transcript and a text output keep their place while the reader is away from the end", async () => {
  const fleet = await startFleet();
  const script = `seq -f 'early %g' 9000; ${awaitFile("more")}; seq -f 'late %g' 20000; sleep 300`;
  const { id } = await fleet.running(await fleet.sh(script));
  const page = await logIn(fleet, { viewport: PHONE });
  await page.goto(`${fleet.daemon.url}/runs/${id}/output?as=text`);
  const scroller = page.locator(".scroller");
  await see(page, "early 9000");
  await see(page, "early 4001");
  await scroller.evaluate((element) => element.scrollTo(0, 3000));
  await see(page, "Go to the end");
  const text = await scroller.textContent();
  fleet.touch("more");
  await until(
    "it has printed",
    async () => (await fleet.ok(["logs", id, "--tail", "1"])).stdout === "late 20000\n",
  );
  expect([await scroller.textContent(), await scroller.evaluate(({ scrollTop }) => scrollTop)]).toEqual([
    text,
    3000,
  ]);
  await press(page, "Go to the end");
  await see(page, "late 20000");
  await see(page, "Only its end is shown");
  expect(await scroller.textContent()).not.toContain("early");

  // No scripted agent says this much quickly, so the page is given the events, and a run that has a transcript.
  const run = { ...(await fleet.show(id)), id: "talker", command: null, prompt: "talk" };
  let said = 400;
  await page.route("**/runs/talker", (route) =>
    route.request().url().includes("/api/") ? route.fulfill({ json: run }) : route.fallback(),
  );
  await page.route("**/runs/talker/events*", (route) => {
    const after = Number(new URL(route.request().url()).searchParams.get("after"));
    const events = Array.from({ length: said - after }, (_, index) => after + index + 1).map((seq) => ({
      seq,
      time: run.created_at,
      type: "text",
      data: { text: `thought ${seq}.` },
    }));
    const body = events.map((event) => `event: message\ndata: ${JSON.stringify(event)}\n\n`).join("");
    return route.fulfill({ contentType: "text/event-stream", body });
  });
  await page.goto(`${fleet.daemon.url}/runs/talker`);
  await see(page, "thought 400.");
  await scroller.evaluate((element) => element.scrollTo(0, 0));
  await see(page, "Go to the end");
  const read = page.getByText("thought 101.");
  const place = async () => (await topOf(read)) - (await topOf(scroller));
  const before = await place();
  said = 800;
  await see(page, "thought 800.");
  expect(await place()).toBe(before);
  await press(page, "Show earlier (100 more)");
  await see(page, "thought 1.");
  expect(Math.abs((await place()) - before)).toBeLessThanOrEqual(1);
});

test("the schedules, the history and the health report stay true, and logging out ends every login", async () => {
  const fleet = await startFleet();
  const run = { command: ["echo", "step\n".repeat(300)], cwd: fleet.dir };
  await fleet.api("/api/v1/schedules", { body: { name: "yearly", cron: "0 0 1 7 *", run } });
  await fleet.api("/api/v1/projects", { body: { name: "gone", repo: fleet.repo() } });
  await fleet.closed(await fleet.sh("echo red green", { name: "first", project: "gone" }));
  await fleet.ok(["project", "rm", "gone"]);
  const page = await logIn(fleet, { viewport: PHONE });
  const [first] = await page.context().cookies(`${fleet.daemon.url}/api/v1/`);
  const key = await page.evaluate(() => localStorage.getItem("warden-session-key"));
  const headers = { cookie: `${first.name}=${first.value}`, "warden-session-key": key };
  expect((await fetch(`${fleet.daemon.url}/api/v1/whoami`, { headers })).status).toBe(200);
  await page.goto((await fleet.json(["web"])).url);
  await page.getByRole("button", { name: "Log out" }).waitFor();

  await page.goto(`${fleet.daemon.url}/schedules`);
  await see(page, /in \d+\w+, at \d{4}-07-01/);
  expect((await page.locator(".card").boundingBox()).height).toBeLessThan(PHONE.height / 2);
  await tapTwice(page.getByRole("button", { name: "Run now" }));
  await tap(page.getByRole("button", { name: "Pause" }), { clickCount: 2 });
  await press(page, "Resume");
  await see(page, "yearly fires next in");
  await expectAccessible(page);
  await follow(page, "All its runs");
  await see(page, "1 of 1 run");
  await press(page, "Show all runs");
  await see(page, "2 of 2 runs");
  expect(await page.getByLabel("Project").locator("option").allInnerTexts()).toEqual(["any", "gone"]);

  await page.getByLabel("State").selectOption("running");
  await see(page, "No run found");
  const second = await fleet.running(await fleet.sh("echo green red; sleep 300", { name: "second" }));
  await see(page, "second", ".runs");
  await fleet.ok(["cancel", second.id]);
  await see(page, "No run found");
  await page.getByLabel("State").selectOption("");
  await page.getByRole("searchbox").fill("“green red”");
  await see(page, "1 match in 3 runs");
  await see(page, "second", ".runs");

  await fleet.ok(["schedule", "rm", "yearly"]);
  await until("a schedule for the next second is taken", async () => {
    const at = new Date(Date.now() + 1500).toISOString();
    return (await fleet.api("/api/v1/schedules", { body: { name: "once", at, run } })).ok;
  });
  await page.goto(`${fleet.daemon.url}/schedules`);
  await see(page, "never: its time has passed");
  expect(await page.locator(".card button").allInnerTexts()).toEqual(["Run now"]);

  await page.goto(`${fleet.daemon.url}/health`);
  await page.locator(".checks").waitFor();
  const { pid } = fleet.daemon;
  process.kill(pid, "SIGSTOP");
  try {
    await page.locator(".checks").waitFor({ state: "detached" });
  } finally {
    process.kill(pid, "SIGCONT");
  }
  await page.locator(".checks").waitFor();

  await press(page, "Log out");
  await see(page, "Log in to warden");
  expect((await fetch(`${fleet.daemon.url}/api/v1/whoami`, { headers })).status).toBe(401);
});
