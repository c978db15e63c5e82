import { expect, test } from "vitest";
import { withIssues } from "../../cli/test/issues/with-issues.ts";
import { openPage, press } from "./browser.ts";

test("an issue's run has its issue's title and link, and its merge is called off with no word of a queue", {
  timeout: 300_000,
}, async () => {
  const world = await withIssues();
  const { fleet, forge } = world;
  const number = await world.open("Add the file", "SCRIPT:add");
  const run = await fleet.json(
    ["run", "--project", "app", "--issue", `${number}`, "--wait"],
    0,
    world.withToken,
  );
  expect([(await world.change(run.id)).title, (await forge("/pulls/2")).title]).toEqual([
    "Add the file",
    "Add the file",
  ]);
  await world.setStatus("pending", "", { number: 2 });
  await fleet.ok(["watch", run.id, "--land"], world.withToken);

  const page = await openPage((await fleet.json(["web"])).url);
  await page.goto(`${fleet.daemon.url}/runs/${run.id}`);
  await page.getByRole("heading", { name: "issue #1: Add the file" }).waitFor();
  expect(await page.getByRole("link", { name: "issue #1", exact: true }).getAttribute("href")).toBe(
    run.issue.url,
  );
  await press(page, "Do not merge");
  await press(page.getByRole("dialog"), "Do not merge");
  await world.when(run.id, "is only watched", ({ watch }) => watch?.land === false);
});
