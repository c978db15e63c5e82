import { expect, test } from "vitest";
import { withChanges } from "../../cli/test/changes/scene.ts";
import { expectAccessible, follow, openPage, PHONE, press, see, tap } from "./browser.ts";

test("changes are reviewed and decided on at a phone's width, once, and for the commit that was shown", async () => {
  const { fleet, left, right, docs, broken, becomes, holdInQueue, byHand, changeOf } = await withChanges();
  const page = await openPage((await fleet.json(["web"])).url, { viewport: PHONE });
  await follow(page, "Fleet");
  await see(page, "succeeded (blocked)");
  await follow(page, "Inbox");
  const row = (name) => page.locator(".change", { has: page.locator("strong", { hasText: name }) });
  const offered = (name) => row(name).getByRole("button").allInnerTexts();
  const dialog = page.getByRole("dialog");
  async function decide(within, action) {
    await press(within, action);
    await press(dialog, action);
  }
  await see(page, "Say <b>more</b>");
  await see(page, "conflicts with right in a.txt");
  expect(await page.locator(".change").first().innerText()).toMatch(/blocked.*its check fails on main/s);
  expect(await offered("broken")).toEqual(["Land", "Deliver", "Continue", "Discard"]);
  await expectAccessible(page);

  await holdInQueue(docs);
  await see(page, "it waits for its check on main");
  expect(await offered("docs")).toEqual(["Take out of the queue"]);
  await decide(row("docs"), "Take out of the queue");
  await tap(row("docs").getByRole("button", { name: "Merge" }), { clickCount: 2 });
  await expectAccessible(page);
  byHand(docs, { "unread.txt": "" });
  await press(dialog, "Merge");
  await see(page, "has moved on from", "dialog[open]");
  await press(dialog, "Go back");
  await row("docs").getByText("2 files").waitFor();
  await decide(row("docs"), "Merge");
  await becomes(docs, "merged");

  await follow(row("left"), "Review");
  await see(page, "+left", "tr.add");
  await decide(page, "Land");
  await becomes(left, "merged");
  await see(page, "conflicts with main in a.txt");
  expect(await offered("right")).toEqual(["Deliver", "Continue", "Discard"]);
  await decide(row("right"), "Discard");
  await becomes(right, "discarded");

  await press(row("broken"), "Continue");
  await dialog.getByLabel("Script").fill("mv broken mended");
  await dialog.getByText("Options").click();
  await dialog.getByLabel("Check").fill("test -e mended");
  expect(await dialog.getByLabel("Agent").count()).toBe(0);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Continue" }).dblclick();
  await becomes(broken, "ready");
  expect(await changeOf(broken)).toMatchObject({
    runs: [broken.id, expect.any(String)],
    check: { command: "test -e mended", status: "passed" },
  });
});

test("a visitor is told of no change and no landing", async () => {
  const { fleet, repo, ran, becomes } = await withChanges({ config: { web: { public_projects: ["open"] } } });
  await fleet.api("/api/v1/projects", { body: { name: "open", repo } });
  const run = await ran("touch shown", { project: "open", name: "shown" });
  await fleet.api("/api/v1/landings", { body: { runs: [run.id], check: "false" } });
  await becomes(run, "blocked");
  const page = await openPage(`${fleet.daemon.url}/changes/${run.id}`);
  await see(page, "it is not open to you");
  const asVisitor = (route) => fetch(`${fleet.daemon.url}/api/v1/${route}`);
  for (const route of ["changes", "landings", `comparison?runs=${run.id}`])
    expect((await asVisitor(route)).status).toBe(401);
  expect(await (await asVisitor(`runs/${run.id}`)).json()).toMatchObject({ landing: null, change_id: null });
});
