import { startInteractive, withTerminals } from "@warden/test-kit";
import { expect, test } from "vitest";
import { openPage, press, see } from "./browser.ts";

test("an operator finishes an interactive run, and follows it up in the same conversation", async () => {
  const { fleet, model, repo } = await withTerminals();
  const run = await startInteractive(fleet, { agent: "pi", repo, prompt: "SCRIPT:edit" });
  await fleet.when(run.id, "has done its task", ({ summary }) => summary === "Done.");
  const page = await openPage((await fleet.json(["web"])).url);
  await page.goto(`${fleet.daemon.url}/runs/${run.id}`);
  await press(page, "Finish");
  await press(page.getByRole("dialog"), "Finish");
  const { state, git } = await fleet.closed(run.id);
  expect(state).toBe("succeeded");
  expect(fleet.git(repo, "show", `${git.branch}:a.txt`)).toBe("changed");

  await page.getByLabel("Follow-up").fill("SCRIPT:hello");
  await press(page, "Continue");
  await see(page, "The run that it continues");
  await see(page, "Hello.", ".scroller");
  const next = await fleet.show(new URL(page.url()).pathname.split("/")[2]);
  expect(next).toMatchObject({ continued_from: run.id, git: { branch: git.branch } });
  expect(model.requests.find(({ script }) => script === "hello").raw).toContain("SCRIPT:edit");
});
