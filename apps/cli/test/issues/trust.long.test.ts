import fs from "node:fs";
import { until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { nextSecond, withIssues } from "./with-issues.ts";

test("only trusted people start a run, and a stranger's issue is taken as it stood when it was labelled", {
  timeout: 300_000,
}, async () => {
  const world = await withIssues({ events: ["issue_skipped"] });
  const { fleet, forge, open, edit, addLabel } = world;
  // Only a team can be allowed to change issues and not code.
  const { api } = world.gitea;
  await api("orgs", { username: "team" });
  await forge("/transfer", { new_owner: "team" });
  world.repo = "team/app";
  const units_map = { "repo.code": "read", "repo.issues": "write" };
  const team = await api("orgs/team/teams", {
    name: "triage",
    permission: "read",
    units_map,
    includes_all_repositories: true,
  });
  await api(`teams/${team.id}/members/bot`, undefined, "PUT");

  fs.writeFileSync(fleet.file("private.txt"), "MARK_PRIVATE_FILE");
  const renamed = await open("MARK_TITLE", "first draft", "stranger");
  await edit(renamed, { body: `SCRIPT:hello MARK_BODY @${fleet.file("private.txt")}` }, "stranger");
  const rewritten = await open("Harmless", "SCRIPT:hello", "stranger");
  const byTriager = await open("Labelled by a triager", "SCRIPT:hello MARK_TRIAGED", "stranger");
  const tampered = await open("A member's own", "SCRIPT:hello");
  const comment = await forge(`/issues/${renamed}/comments`, { body: "A member wrote this" });
  await nextSecond();
  for (const number of [renamed, tampered]) await addLabel(number);
  await addLabel(byTriager, "bot");
  // This edit may well fall in the very second of the label.
  await addLabel(rewritten);
  await edit(rewritten, { body: "SCRIPT:hello MARK_REWRITTEN" }, "stranger");
  await nextSecond();
  await edit(renamed, { title: "MARK_LATE_TITLE" }, "stranger");
  await forge(`/issues/${renamed}/comments`, { body: "MARK_STRANGER" }, { as: "stranger" });
  await forge(`/issues/${renamed}/comments`, { body: "MARK_MEMBER" });
  await forge(`/issues/comments/${comment.id}`, { body: "MARK_TAMPERED" }, { as: "bot", method: "PATCH" });
  await edit(tampered, { body: "SCRIPT:hello MARK_TAMPERED" }, "bot");

  expect((await world.turnOn()).labelled_issues).toBe(4);
  await world.outcomeOf(renamed);
  expect(await world.outcomeOf(rewritten)).toMatch(/started no run: .*edited it since.*add it again/);
  await world.outcomeOf(tampered);
  await until("it has told of each", () => world.told("issue_skipped").length === 3);
  await fleet.crash();
  await fleet.start();
  await world.polls(3);

  expect((await world.runs()).map(({ issue }) => issue)).toMatchObject([
    { number: renamed, title: "MARK_TITLE" },
  ]);
  const marks = world.model.requests.flatMap(({ raw }) => raw.match(/MARK_\w+/g) ?? []);
  expect([...new Set(marks)].sort()).toEqual(["MARK_BODY", "MARK_MEMBER", "MARK_TITLE"]);
  expect([(await world.replies(rewritten)).length, await world.replies(byTriager)]).toEqual([1, []]);
  expect(new Set(world.told("issue_skipped").map(({ id }) => id)).size).toBe(3);
  expect((await fleet.ok(["project", "show", "app"])).stdout).toContain(
    `issue #${byTriager}: it was labelled by bot`,
  );

  expect((await fleet.check("issues", "ok")).detail).toContain("3 issues skipped");

  await fleet.ok(["project", "set", "app", "--trusted-bot", "bot"]);
  for (const [number, as] of [
    [rewritten, "dev"],
    [byTriager, "bot"],
  ]) {
    await world.removeLabel(number);
    await addLabel(number, as);
  }
  expect((await world.runOf(rewritten)).prompt).toContain("MARK_REWRITTEN");
  expect((await world.runOf(byTriager)).prompt).toContain("MARK_TRIAGED");
  expect((await fleet.json(["project", "show", "app"])).skipped_issues).toMatchObject([{ number: tampered }]);
});

test("in a private repository, a reader's issue is taken only if nothing has happened to it since the label", {
  timeout: 300_000,
}, async () => {
  const world = await withIssues();
  const { forge, open, addLabel } = world;
  await forge("", { private: true }, { method: "PATCH" });
  await forge("/collaborators/stranger", { permission: "read" }, { method: "PUT" });
  const [untouched, edited] = [
    await open("One", "SCRIPT:hello", "stranger"),
    await open("Two", "SCRIPT:hello", "stranger"),
  ];
  await nextSecond();
  for (const number of [untouched, edited]) await addLabel(number);
  await nextSecond();
  await world.edit(edited, { body: "MARK_LATE" }, "stranger");

  await world.turnOn();
  expect(await world.outcomeOf(edited)).toContain("started no run");
  expect(await world.outcomeOf(untouched)).toContain("made no change");
  expect(world.heard("MARK_LATE")).toBe(false);
});
