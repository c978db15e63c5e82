import { lines, read, until, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { nextSecond, withIssues } from "./with-issues.ts";

const ON = ["--issues", "warden", "--max-usd", "1"];

test("only trusted people start a run, and a stranger's issue is taken as it stood when it was labelled", async () => {
  const world = await withIssues();
  const { fleet, forge, open, edit, addLabel } = world;
  const tell = writeScript(fleet.file("tell"), `cat >> ${fleet.file("told")}; echo >> ${fleet.file("told")}`);
  await fleet.stop();
  fleet.configure({ git: { poll_interval: "1s" }, notify: { command: [tell], events: ["issue_skipped"] } });
  await fleet.start();
  await world.addTriagers();

  const renamed = await open("MARK_TITLE", "first draft", "stranger");
  await edit(renamed, { body: "SCRIPT:hello MARK_BODY" }, "stranger");
  const rewritten = await open("Harmless", "SCRIPT:hello", "stranger");
  const byTriager = await open("Labelled by a triager", "SCRIPT:hello MARK_TRIAGED", "stranger");
  const tampered = await open("A member's own", "SCRIPT:hello");
  const comment = await forge(`/issues/${renamed}/comments`, { body: "A member wrote this" });
  await nextSecond();
  for (const number of [renamed, tampered]) await addLabel(number);
  await addLabel(byTriager, "triager");
  // This edit may well fall in the very second of the label.
  await addLabel(rewritten);
  await edit(rewritten, { body: "SCRIPT:hello MARK_REWRITTEN" }, "stranger");
  await nextSecond();
  await edit(renamed, { title: "MARK_LATE_TITLE" }, "stranger");
  await forge(`/issues/${renamed}/comments`, { body: "MARK_STRANGER" }, { as: "stranger" });
  await forge(`/issues/${renamed}/comments`, { body: "MARK_MEMBER" });
  await forge(
    `/issues/comments/${comment.id}`,
    { body: "MARK_TAMPERED" },
    { as: "triager", method: "PATCH" },
  );
  await edit(tampered, { body: "SCRIPT:hello MARK_TAMPERED" }, "triager");

  expect((await world.addProject(...ON)).labelled_issues).toBe(4);
  await world.outcomeOf(renamed);
  expect(await world.outcomeOf(rewritten)).toMatch(/started no run: .*edited it since.*add it again/);
  await world.outcomeOf(tampered);
  await until("it has told of each", () => lines(read(fleet.file("told"))).length === 3);
  await fleet.crash();
  await fleet.start();
  await world.polls(3);

  expect((await world.runs()).map(({ issue }) => issue)).toMatchObject([
    { number: renamed, title: "MARK_TITLE" },
  ]);
  const marks = world.model.requests.flatMap(({ raw }) => raw.match(/MARK_\w+/g) ?? []);
  expect([...new Set(marks)].sort()).toEqual(["MARK_BODY", "MARK_MEMBER", "MARK_TITLE"]);
  expect([(await world.said(rewritten)).length, await world.said(byTriager)]).toEqual([1, []]);
  expect(new Set(lines(read(fleet.file("told"))).map((line) => JSON.parse(line).id)).size).toBe(3);
  expect((await fleet.ok(["project", "show", "app"])).stdout).toContain(
    `issue #${byTriager}: it was labelled by triager`,
  );

  await fleet.ok(["project", "set", "app", "--trusted-bot", "triager"]);
  for (const [number, as] of [
    [rewritten, "dev"],
    [byTriager, "triager"],
  ]) {
    await world.removeLabel(number);
    await addLabel(number, as);
  }
  expect((await world.runOf(rewritten)).prompt).toContain("MARK_REWRITTEN");
  expect((await world.runOf(byTriager)).prompt).toContain("MARK_TRIAGED");
  expect((await fleet.json(["project", "show", "app"])).skipped_issues).toMatchObject([{ number: tampered }]);
});

test("in a private repository, a reader's issue is taken only if nothing has happened to it since the label", async () => {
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

  await world.addProject(...ON);
  expect(await world.outcomeOf(edited)).toContain("started no run");
  expect(await world.outcomeOf(untouched)).toContain("made no change");
  expect(world.heard("MARK_LATE")).toBe(false);
});
