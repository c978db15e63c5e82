import fs from "node:fs";
import { until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withIssues } from "./with-issues.ts";

const SECRET = "dummy-secret-of-the-caller";

test("`run --issue` takes one issue now, with its caller's token, and reports with no secret", {
  timeout: 300_000,
}, async () => {
  const scripts = { tell: [{ text: `It needs ${SECRET}, @dev. This fixes #1.` }] };
  const world = await withIssues({ scripts });
  const { fleet, forge, gitea } = world;
  const clone = fleet.file("clone");
  fleet.git(fleet.dir, "clone", `${gitea.url}/dev/app.git`, clone);
  await fleet.ok(["project", "add", "clone", clone, "--forge", "gitea", "--permissions", "all"]);
  const asCaller = { cwd: clone, env: { ...world.withToken.env, DEPLOY_TOKEN: SECRET } };
  const number = await world.open("Add the file", "SCRIPT:add", "stranger");
  await forge(`/issues/${number}/comments`, { body: "MARK_STRANGER" }, { as: "stranger" });
  await world.addLabel(number);

  const run = await fleet.json(["run", "--issue", `#${number}`, "--wait", "MARK_ADDED"], 0, asCaller);
  expect(run).toMatchObject({
    trigger: "issue",
    project: "clone",
    issue: { number },
    warnings: [expect.stringContaining("without write access")],
  });
  expect(await world.outcomeOf(number)).toContain(run.git.pr_url);
  expect(["MARK_ADDED", "MARK_STRANGER"].map(world.heard)).toEqual([true, false]);
  expect((await fleet.json(["continue", run.id, "--wait", "SCRIPT:hello"], 0, asCaller)).issue).toEqual(
    run.issue,
  );

  const closed = await world.open("Closed", "");
  await world.edit(closed, { state: "closed" });
  const refusals = [
    [["--issue", "2"], "is a pull request"],
    [["--issue", `${closed}`], "is closed"],
    [["--issue", "99"], "no issue #99"],
    [["--issue", "x"], "Give the issue's number"],
    [["--issue", "1", "--", "true"], "is for agents"],
    [["--issue", "1", "--cwd", "."], "--issue is for a run with a workspace"],
  ];
  for (const [args, said] of refusals)
    expect((await fleet.expect(2, ["run", ...args], asCaller)).stderr).toContain(said);

  const asked = await world.open("A question", "SCRIPT:tell");
  const caller = { cwd: fleet.dir, env: { ...fleet.env, ...asCaller.env }, umask: 0o022 };
  await fleet.post({ project: "app", issue: asked, caller });
  const outcome = await world.outcomeOf(asked);
  expect(outcome).toContain("> It needs [redacted], @\u200bdev. This fixes #\u200b1.");
  await until(
    "the callers' variables are gone",
    () => fs.readdirSync(fleet.inData("secrets", "issues")).length === 0,
  );

  // The run by hand has answered the label that the issue had.
  await world.turnOn();
  await world.polls(3);
  expect((await world.runsOf(number)).map(({ trigger }) => trigger)).toEqual(["issue", "operator"]);

  const add = ["project", "add", "third", world.url, "--forge", "gitea", "--issues", "warden"];
  await fleet.expect(2, add, world.withToken);
  expect((await fleet.json([...add, "--max-usd", "1"], 0, world.withToken)).labelled_issues).toBe(1);
});
