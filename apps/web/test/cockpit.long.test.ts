import { once } from "node:events";
import http from "node:http";
import os from "node:os";
import { awaitFile, lines, read, spoil, startFleet, until, withAgents } from "@warden/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { expectAccessible, follow, logIn, openPage, PHONE, press, see } from "./browser.ts";

// Each is a long journey, whose steps have limits of their own.
vi.setConfig({ testTimeout: 300_000 });

const MARKUP = '<img src=x onerror="alert(1)"><b>bold</b>';

const linkTo = async (fleet) => (await fleet.json(["web"])).url;
const idOf = (page) => new URL(page.url()).pathname.split("/")[2];

test("an operator dispatches an agent, approves, steers, reads its work, and delivers it", async () => {
  const scripts = {
    work: [
      { text: "First.", shell: "sh -c 'echo no > unwanted.txt'" },
      { text: `Look: ${MARKUP}`, shell: "sh -c 'echo changed > a.txt; echo folded-$((6*7))'" },
      { text: "Done." },
    ],
  };
  const { fleet, model, repo } = await withAgents({
    scripts,
    config: { web: { public_projects: ["other"] } },
  });
  const remote = fleet.file("remote.git");
  fleet.git(fleet.dir, "clone", "--bare", repo, remote);
  fleet.git(repo, "remote", "add", "origin", remote);
  await fleet.api("/api/v1/projects", { body: { name: "shop", repo } });
  const run = { command: ["true"], cwd: fleet.dir };
  await fleet.api("/api/v1/schedules", { body: { name: "yearly", cron: "0 0 1 7 *", run } });

  const page = await openPage(await linkTo(fleet));
  await see(page, "No runs yet");
  await page.keyboard.press("n");
  await page.getByLabel("Task").fill("SCRIPT:work");
  await press(page, "Dispatch");
  await see(page, "an agent needs somewhere to work");
  await page.getByLabel("Project").selectOption("shop");
  await page.getByLabel("Cost cap").fill("2");
  await expectAccessible(page);
  await page.getByLabel("Task").press("Control+Enter");

  await see(page, "unwanted.txt", ".attention");
  await page.getByLabel("A reply or reason").fill("not that file");
  await press(page, "Deny");
  await see(page, "denied it: not that file");
  await see(page, "echo changed > a.txt", ".attention");
  const id = idOf(page);
  await page.getByLabel("Message").fill("and mind the gap");
  await press(page, "Send");
  await see(page, "and mind the gap", ".scroller");
  await expectAccessible(page);
  await fleet.running(await fleet.sh("sleep 300", { name: "newer" }));
  await follow(page, "Fleet");
  await see(page, "newer");
  await page.keyboard.press("j");
  expect(await page.evaluate(() => document.activeElement.getAttribute("href"))).toBe(`/runs/${id}`);
  await expectAccessible(page);
  await press(page, "Approve");
  expect((await fleet.closed(id)).state).toBe("succeeded");
  expect(JSON.stringify(model.requests)).toMatch(/not that file.*and mind the gap/);

  await page.goto(`${fleet.daemon.url}/runs/${id}`);
  await see(page, `Look: ${MARKUP}`);
  await see(page, "of at most $2.00");
  expect(await page.getByText("folded-42").count()).toBe(0);
  await page.locator(".fold summary").last().press("Enter");
  await see(page, "folded-42");
  await follow(page, "Diff");
  await see(page, "-original", "tr.del");
  await see(page, "+changed", "tr.add");
  await press(page, "Deliver");
  await see(page, "1 commit, pushed");
  expect(fleet.git(remote, "show", `${(await fleet.show(id)).git.branch}:a.txt`)).toBe("changed");

  const verdict = {
    verdict: "concerns",
    reasons: [{ text: MARKUP, events: [2] }],
    model: "a-judge",
    cost_usd: 0.01,
  };
  await fleet.api(`/api/v1/runs/${id}/verdicts`, { body: verdict });
  await see(page, "a-judge · $0.0100");
  expect(await page.locator("main img, main b").count()).toBe(0);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
  await follow(page, "Event #2");
  await see(page, "#2", "[aria-current=true]");

  for (const [view, text] of [
    ["Projects", repo],
    ["Health", "agent store"],
    ["Spend", "By day"],
  ]) {
    await follow(page, view);
    await see(page, text);
    await expectAccessible(page);
  }
  expect([
    await page.locator(".chart-bars > *").count(),
    await page.locator(".chart-bars i").count(),
  ]).toEqual([30, 1]);
  const visitorsSpend = await (await fetch(`${fleet.daemon.url}/api/v1/spend?project=shop`)).json();
  expect(visitorsSpend.total).toEqual({ cost_usd: 0, runs: 0, unknown_runs: 0 });
  await follow(page, "Schedules");
  await press(page, "Pause");
  await see(page, "yearly is paused");
  await page.keyboard.press("/");
  await page.getByRole("searchbox").fill("SHOP work");
  await see(page, "1 match in 2 runs");
  await page.reload();
  await see(page, "1 match in 2 runs");
  await expectAccessible(page);

  await follow(page, "Schedules");
  await press(page, "Run now");
  await follow(page, "Its latest run");
  await press(page, "Retry");
  await press(page.getByRole("dialog"), "Retry");
  await see(page, "The run that it repeats");

  await fleet.ok(["audit-log", "export", fleet.file("audit")]);
  const log = lines(read(fleet.file("audit"))).map((line) => JSON.parse(line));
  const { actor } = await fleet.show(id);
  expect(actor).toBe(os.userInfo().username);
  expect(
    log.filter((entry) => entry.run_id === id && entry.actor === actor).map(({ action }) => action),
  ).toEqual(["dispatch", "deny", "send", "approve", "delivery"]);
  expect(log.find(({ run_id }) => run_id === idOf(page)).data.retried_from).toEqual(expect.any(String));
});

test("a command's output arrives as text, across a crash; it is resumed and cancelled; damage is shown", async () => {
  const fleet = await startFleet();
  // The page must find the next daemon where this one is.
  fleet.configure({ addr: new URL(fleet.daemon.url).host });
  const done = await fleet.closed(await fleet.sh("true", { name: "done earlier" }));
  const link = await linkTo(fleet);
  const page = await openPage(link);
  const rows = async () =>
    (await page.locator(".xterm-rows > div").allInnerTexts()).map((row) => row.trim()).filter(Boolean);

  await follow(page, "New run");
  await page.getByLabel("Agent").selectOption("shell");
  const escapes = String.raw`\033[38;2;255;200;0mgold\033[0m \033]0;title\007\033]8;;javascript:alert(1)\007link\033]8;;\007`;
  await page
    .getByLabel("Command")
    .fill(
      `echo '${MARKUP}'; printf '${escapes}\\n'; ${awaitFile("a")}; echo second; ${awaitFile("b")}; echo third; sleep 300`,
    );
  await page.getByLabel("Folder").fill(fleet.dir);
  await page.getByLabel("Name").fill(MARKUP);
  await press(page, "Dispatch");
  await see(page, "gold", ".xterm-rows");
  const id = idOf(page);
  const style = (text) =>
    page
      .locator(".xterm-rows")
      .getByText(text)
      .evaluate((span) => `${getComputedStyle(span).color} ${getComputedStyle(span).display}`);
  // The colour comes from an attribute and the display from a sheet, both of which xterm.js writes itself.
  await until(
    "the terminal is styled",
    async () => (await style("gold")) === "rgb(255, 200, 0) inline-block",
  );
  expect(await page.title()).toBe(`${MARKUP} · warden`);
  expect(await page.locator("main img, main b, .xterm a, [class*=xterm-underline]").count()).toBe(0);
  fleet.touch("a");
  await see(page, "second", ".xterm-rows");
  await expectAccessible(page);
  await page.locator(".xterm textarea").press("Tab");
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Show as plain text");

  await fleet.crash();
  await see(page, "unreachable ✗");
  expect(await page.getByRole("button", { name: "Cancel run" }).isDisabled()).toBe(true);
  fleet.touch("b");
  await fleet.start();
  await see(page, "third", ".xterm-rows");
  expect(await rows()).toEqual([MARKUP, "gold link", "second", "third"]);
  await press(page, "Show as plain text");
  await see(page, `${MARKUP} gold link second third`, "pre");

  await fleet.reboot();
  await press(page, "Resume");
  await fleet.when(id, "runs again", ({ state, attempt }) => state === "running" && attempt === 2);
  await see(page, /third.*third/s, "pre");
  await press(page, "Cancel run");
  await press(page.getByRole("dialog"), "Cancel run");
  await see(page, "cancelled", ".lead");
  expect((await fleet.show(id)).state).toBe("cancelled");

  await follow(page, "Fleet");
  await fleet.stop();
  spoil(fleet, done.id);
  await fleet.start();
  const { error } = await fleet.get("/api/v1/runs");
  for (const text of [
    "degraded ●",
    "session store degraded — run warden doctor",
    error.split("`")[0],
    "last complete fleet",
    "done earlier",
    MARKUP,
  ])
    await see(page, text);
  await expectAccessible(page);
  const [{ file, offset }] = (await fleet.get("/api/v1/store/health")).failures;
  await follow(page, "Health");
  await see(page, `${file}, at byte ${offset}`);

  await press(page, "Log out");
  await see(page, "Log in to warden");
  await page.goto(link);
  await see(page, "this link has been used");
  await expectAccessible(page);
  await page.goto(await linkTo(fleet));
  await follow(page, "Fleet");
  await see(page, "The fleet is not known");
});

test("a read-only token and the public mode have no controls, and a revoked token's page gives up what it showed", async () => {
  const fleet = await startFleet({ config: { web: { public_projects: ["open"] } } });
  await fleet.api("/api/v1/projects", { body: { name: "open", repo: fleet.repo() } });
  await fleet.running(await fleet.sh("echo for-all; sleep 300", { project: "open", name: "shown" }));
  await fleet.running(await fleet.sh("sleep 300", { name: "hidden" }));
  const { token } = await (
    await fleet.api("/api/v1/tokens", { body: { name: "wall", read_only: true } })
  ).json();
  const page = await openPage(fleet.daemon.url);
  const controls = () => page.locator("fieldset, form, a[href^='/new']").count();

  await follow(page, "shown");
  await see(page, "for-all", ".xterm-rows");
  expect(await controls()).toBe(0);
  expect(await page.getByRole("navigation", { name: "Views" }).getByRole("link").allInnerTexts()).toEqual([
    "Fleet",
    "History",
    "Spend",
  ]);

  await follow(page, "Log in");
  await page.getByLabel("token").fill("wdn_wrong");
  await press(page, "Log in");
  await see(page, "this token is not valid");
  await page.getByLabel("token").fill(token);
  await press(page, "Log in");
  await see(page, "read-only");
  await follow(page, "Fleet");
  await follow(page, "hidden");
  await see(page, "No output yet");
  expect(await controls()).toBe(0);
  const [cookie, stored] = await page.evaluate(() => [document.cookie, { ...localStorage }]);
  expect([cookie, Object.keys(stored)]).toEqual(["", ["warden-session-key"]]);
  expect(stored["warden-session-key"]).not.toContain(token);

  await fleet.api("/api/v1/tokens/wall", { method: "DELETE" });
  await see(page, "no public run has this id");
  await follow(page, "Fleet");
  await see(page, "shown");
  expect(await page.content()).not.toContain("hidden<");
});

test("the cookie that another server on this host receives lets no one in", async () => {
  const fleet = await startFleet();
  const run = await fleet.closed(await fleet.sh("echo all of it"));
  const page = await logIn(fleet);
  await page.getByRole("button", { name: "Log out" }).waitFor();
  expect(page.url()).toBe(`${fleet.daemon.url}/`);

  const preview = http.createServer(({ headers }, response) => response.end(headers.cookie));
  await once(preview.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void preview.close());
  const other = await page.context().newPage();
  const cookie = await (await other.goto(`http://127.0.0.1:${preview.address().port}/api/v1/items`)).text();
  await other.close();
  expect(cookie).toMatch(/^warden_/);
  const headers = { cookie, origin: fleet.daemon.url };
  expect((await fetch(`${fleet.daemon.url}/api/v1/runs`, { headers })).status).toBe(401);
  expect((await fetch(`${fleet.daemon.url}/api/v1/queue/pause`, { method: "POST", headers })).status).toBe(
    401,
  );

  // A link with another key must not log the browser out.
  await page.goto(`${fleet.daemon.url}/runs/${run.id}/output?warden-session-key=wrong`);
  const downloaded = page.waitForEvent("download");
  await press(page, "Download all of it");
  const download = await downloaded;
  expect([download.suggestedFilename(), read(await download.path())]).toEqual([
    `${run.id}.log`,
    "all of it\n",
  ]);
});
