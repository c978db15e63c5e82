import fs from "node:fs";
import path from "node:path";
import { filesIn, read, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { step } from "../watching/with-forge.ts";
import { ON, withIssues } from "./with-issues.ts";

const holders = (fleet, text) => filesIn(fleet.data).filter((file) => read(file).includes(text));

test("a labelled issue gets one run, one pull request and one comment, and no more until it is labelled again", {
  timeout: 300_000,
}, async () => {
  const scripts = { add: step("env | grep GITEA > new.txt") };
  const world = await withIssues({ scripts });
  const { fleet, forge, gitea } = world;
  scripts.add[1].text = `Done, with ${gitea.token}.`;
  const number = await world.open("Add the file", "SCRIPT:add, which fixes #2");
  const other = await world.open("Not for an agent", "SCRIPT:add");
  await forge("/contents/b.txt", { content: btoa("b"), new_branch: "theirs" });
  const theirs = await forge("/pulls", {
    head: "theirs",
    base: "main",
    title: "A pull request",
    labels: [world.label.id],
  });
  await world.addLabel(number);
  await forge(`/issues/${number}/comments`, { body: "MARK_MEMBER" });
  await forge(`/issues/${number}/comments`, { body: "MARK_STRANGER" }, { as: "stranger" });

  const set = (...args) => ["project", "set", "app", ...args];
  expect((await fleet.expect(2, set("--issues", "warden"), world.withToken)).stderr).toContain("--max-usd");
  expect((await fleet.spawn(set(...ON)).done).stderr).toContain("set GITEA_TOKEN");
  // Gitea lists every issue when it is asked for a label that it does not have.
  expect(
    (await fleet.json(set("--issues", "other", "--max-usd", "1"), 0, world.withToken)).labelled_issues,
  ).toBe(0);

  // The forge takes the comment, and the daemon dies before it hears so.
  world.onRequest = (chunk, link) => {
    if (!chunk.includes("warden issue")) return true;
    world.onRequest = () => true;
    link.far.write(chunk);
    link.isFrozen = true;
  };
  expect((await fleet.ok(set(...ON))).stdout).toContain("1 open issue already has the label");
  expect((await fleet.expect(2, set("--unset", "max-usd"))).stderr).toContain("--no-issues");
  const outcome = await world.outcomeOf(number);
  await fleet.crash();
  await fleet.start();
  await world.polls(4);

  const [run, ...more] = await world.runs();
  expect(more).toEqual([]);
  expect(run).toMatchObject({
    trigger: "issue",
    state: "succeeded",
    max_usd: 5,
    issue: { number, title: "Add the file" },
  });
  expect(["MARK_MEMBER", "MARK_STRANGER"].map(world.heard)).toEqual([true, false]);
  expect(await world.replies(number)).toEqual([outcome]);
  expect(outcome).toContain(run.git.pr_url);
  expect((await fleet.ok(["ls", "--all"])).stdout).toContain(`issue #${number}: Add the file`);
  expect((await fleet.ok(["show", run.id])).stdout).toContain(run.issue.url);
  const pull = await forge(`/pulls/${theirs.number + 1}`);
  expect(pull.body).toContain(`Closes #${number}`);
  expect(pull.body).toContain("Done, with [redacted].");
  // The agent had no token of the forge.
  expect((await forge(`/contents/new.txt?ref=${pull.head.sha}`)).size).toBe(0);
  await world.polls(5);
  // The watch asks whether the issue is still open. Its timeline and comments are read only once it has changed.
  const quiet = await world.polls(3);
  expect(quiet.filter((request) => request.includes(`/issues/${number}/`))).toEqual([]);

  await world.removeLabel(number);
  await world.addLabel(number);
  await world.outcomeOf(number, 1);
  expect((await world.runOf(number, 1)).prompt).not.toContain("warden opened");

  await until("it can be merged", async () => (await forge(`/pulls/${pull.number}`)).mergeable);
  await forge(`/pulls/${pull.number}/merge`, { Do: "merge" });
  await until("the issue is closed", async () => (await forge(`/issues/${number}`)).state === "closed");
  expect((await forge(`/issues/${other}`)).state).toBe("open");

  const [file, ...others] = holders(fleet, gitea.token);
  expect([path.dirname(file), fs.statSync(file).mode & 0o777, others]).toEqual([
    fleet.inData("secrets", "projects"),
    0o600,
    [],
  ]);
  expect((await fleet.json(set("--no-issues"))).issues).toBe(null);
  expect(holders(fleet, gitea.token)).toEqual([]);
  // A labelling that has had its run gets no other when the label is set again.
  await world.edit(number, { state: "open" });
  await fleet.ok(set(...ON), world.withToken);
  await world.polls(3);
  expect(await world.runs()).toHaveLength(2);
  await fleet.ok(["project", "rm", "app"]);
  expect(holders(fleet, gitea.token)).toEqual([]);
  await fleet.stop();
  expect((await fleet.spawn(["doctor"]).done).stdout).toMatch(/ok +agent store +healthy \(verified offline/);
});

test("closing an issue or removing its label cancels its run and keeps its work; a forge that is down or a new name does not", {
  timeout: 300_000,
}, async () => {
  const world = await withIssues();
  const { fleet, forge, relay } = world;
  await world.turnOn();
  const runs = [];
  for (const title of ["To be closed", "To lose its label"]) {
    const number = await world.open(title, "SCRIPT:stay");
    await world.addLabel(number);
    const { id } = await world.runOf(number);
    runs.push(
      await fleet.when(
        id,
        "has begun",
        ({ git }) => git.workspace && fs.existsSync(`${git.workspace}/started`),
      ),
    );
  }

  relay.cut();
  expect((await fleet.check("issues", "warn")).next_step).toContain("wait until the forge is back");
  const late = await world.open("Labelled meanwhile", "SCRIPT:add");
  await world.addLabel(late);
  await forge("", { name: "renamed" }, { method: "PATCH" });
  world.repo = "dev/renamed";
  await fleet.crash();
  await fleet.start();
  await fleet.check("issues", "warn");
  relay.mend();
  expect(await world.outcomeOf(late)).toMatch(/opened a pull request.*\/renamed\/pulls\//);
  await fleet.check("issues", "ok");
  expect((await world.runs()).map(({ state }) => state)).toEqual(["running", "running", "succeeded"]);

  await world.edit(1, { state: "closed" });
  await world.removeLabel(2);
  expect(await world.outcomeOf(1)).toContain("was cancelled, since the issue was closed");
  expect(await world.outcomeOf(2)).toContain("was cancelled, since the issue's label was removed");
  for (const { id, git, issue } of runs) {
    expect(await fleet.show(id)).toMatchObject({ state: "cancelled", git: { pushed: true, pr_url: null } });
    expect(atob((await forge(`/contents/first.txt?ref=${git.branch}`)).content)).toBe("first\n");
    expect(await world.replies(issue.number)).toEqual([expect.stringContaining(git.branch)]);
  }
});

test("closing an issue ends the watch of its pull request, and the round that is open", {
  timeout: 300_000,
}, async () => {
  const world = await withIssues();
  const { fleet, when } = world;
  await world.turnOn();
  const issue = await world.open("Add the file", "SCRIPT:add");
  await world.addLabel(issue);
  await world.outcomeOf(issue);
  await world.setStatus("failure", "SCRIPT:stay", { number: issue + 1 });
  const round = await world.runOf(issue, 1);
  await fleet.when(
    round.id,
    "has begun",
    ({ git }) => git.workspace && fs.existsSync(`${git.workspace}/started`),
  );

  await world.edit(issue, { state: "closed" });
  const change = await when(round.id, "is blocked", ({ reason }) => reason === "issue_withdrawn");
  expect(change.detail).toContain("the issue was closed");
  expect([(await fleet.show(round.id)).state, world.credentials()]).toEqual(["cancelled", []]);
  expect(await world.head(issue + 1)).not.toBe(change.head);

  await fleet.ok(["watch", round.id], world.withToken);
  await fleet.ok(["cancel", (await world.runOf(issue, 2)).id]);
});

test("a run that cannot start is a health warning, and starts once that is mended", {
  timeout: 300_000,
}, async () => {
  const world = await withIssues();
  const { fleet, forge } = world;
  await forge("/branches", { new_branch_name: "develop" });
  await world.turnOn("--base", "develop");
  await forge("/branches/develop", undefined, { method: "DELETE" });
  await world.addLabel(await world.open("Say hello", "SCRIPT:hello"));
  expect((await fleet.check("issues", "warn")).detail).toMatch(/issue #1 cannot start.*develop/);
  await fleet.ok(["project", "set", "app", "--base", "main"]);
  expect(await world.outcomeOf(1)).toMatch(/made no change, and there is no pull request\.\n\n> Hello\./);
  await fleet.check("issues", "ok");
});
