import fs from "node:fs";
import { filesIn, read, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { CONFLICTING, withForge } from "./with-forge.ts";

test("through a red status, an inline comment and a conflict to a merge, with the daemon killed between each two steps", {
  timeout: 300_000,
}, async () => {
  const world = await withForge();
  const { fleet, model, gitea, forge, head, setStatus, replied, when, whileDead } = world;
  // The token is an administrator's, and must not get past this.
  await forge("/branch_protections", { rule_name: "main", enable_push: true, required_approvals: 1 });

  const { id } = await world.propose("add", "--land", "--max-usd", "5", "--check", "test -e README.md");
  const [credential] = world.credentials();
  expect(fs.statSync(fleet.inData("secrets/watches", credential)).mode & 0o777).toBe(0o600);

  // A daemon that is killed while it sends a notification sends that one again.
  await until("the user is told", () => world.told("run_succeeded").length > 0);
  await until("all is sent", () => JSON.parse(read(fleet.inData("notify.json"))).command.length === 0);
  await whileDead(() => setStatus("failure", "2 tests fail SCRIPT:fix"));
  // Gitea takes the reply, and the daemon dies before it hears so.
  world.onRequest = (chunk, link) => {
    if (!chunk.includes("warden reply")) return true;
    world.onRequest = () => true;
    link.far.write(chunk);
    link.isFrozen = true;
  };
  await replied(1);

  const comments = [{ path: CONFLICTING, new_position: 1, body: "Name this better SCRIPT:fix" }];
  await whileDead(() => forge("/pulls/1/reviews", { event: "COMMENT", comments }, { as: "writer" }));
  await when(id, "has its second round", ({ runs }) => runs.length === 3);
  await whileDead(async () => {});
  await replied(2);

  await whileDead(() => forge(`/contents/${CONFLICTING}`, { content: btoa("theirs\n") }));
  await replied(3);
  await when(id, "waits for CI", ({ detail }) => detail?.includes("CI, which has not begun"));

  await whileDead(() => setStatus("success"));
  const waiting = await when(id, "is refused", ({ detail }) => /enough approvals/.test(detail));
  const checked = await head();
  expect(waiting).toMatchObject({
    state: "landing",
    check: { status: "passed", commit: checked },
    pr: { state: "open", ci: "passed", review: null },
    watch: { land: true, rounds: 3, max_rounds: 5 },
  });
  expect((await fleet.ok(["show", id])).stdout).toMatch(/pull request +#1 open, CI passed/);

  await whileDead(() => forge("/pulls/1/reviews", { event: "APPROVED", body: "Good" }, { as: "writer" }));
  await fleet.ok(["wait", id]);
  expect(await world.change(id)).toMatchObject({
    state: "merged",
    head: checked,
    pr: { state: "merged" },
    watch: null,
  });
  expect(atob((await forge(`/contents/${CONFLICTING}`)).content)).toBe("both\n");

  const [, red, inline, conflict, ...more] = await world.prompts(id);
  expect(more).toEqual([]);
  expect(red).toContain("tests\n\n2 tests fail");
  expect(inline).toContain(`writer on ${CONFLICTING}, line 1:\n\nName this better`);
  expect(conflict).toMatch(/cannot be merged into main.*git merge [0-9a-f]{40}/s);
  expect(model.requests.findLast(({ script }) => script === "resolve").userTexts.join()).toMatch(
    /SCRIPT:add.*2 tests fail.*Name this better/s,
  );
  expect(await world.replies()).toEqual([
    expect.stringMatching(
      /the failed check tests.*> Fixed it, @\u200bdev.*Pushed [0-9a-f]{40}, whose check passed/s,
    ),
    expect.stringContaining("1 comment"),
    expect.stringContaining("a conflict with main"),
  ]);
  expect((await forge("/pulls/1")).body).not.toContain("2 tests fail");
  await until("the user is told", () => world.told("change_landed").length > 0);
  expect([world.told("change_landed").length, world.told("run_succeeded").length]).toEqual([1, 1]);
  expect(filesIn(fleet.data).filter((file) => read(file).includes(gitea.token))).toEqual([]);
});

test("a change that follows another is proposed on its branch, and moves to the target when that merges", async () => {
  const { forge, propose, when } = await withForge({ project: ["--watch"] });
  const first = await propose("add");
  const second = await propose("other", "--after", first.id);
  expect((await forge("/pulls/2")).base.ref).toBe(first.git.branch);
  await when(second.id, "knows its base", ({ pr }) => pr.base === first.git.branch);

  await when(first.id, "can be merged", ({ pr }) => pr.mergeable === "yes");
  await forge("/pulls/1/merge", { Do: "squash" });
  await when(first.id, "is merged", ({ state }) => state === "merged");
  await when(second.id, "has moved", ({ pr }) => pr.base === "main");
  expect(await forge("/pulls/2")).toMatchObject({ state: "open", base: { ref: "main" } });
});

test("with --land, what comes after a pull request starts from the target once the forge has merged it", async () => {
  const { fleet, forge, withToken } = await withForge();
  const input = "- [ ] one: SCRIPT:add\n- [ ] two: SCRIPT:other (after one)\n";
  const { stderr } = await fleet.ok(["run", "--project", "app", "--tasks", "-", "--pr", "--land", "--wait"], {
    ...withToken,
    input,
  });
  expect(stderr).toContain("2 tasks: 2 landed");
  const [one, two] = [await forge("/pulls/1"), await forge("/pulls/2")];
  expect(two).toMatchObject({ merged: true, base: { ref: "main" } });
  expect((await fleet.json(["show", "two"])).git.base).toBe(one.merge_commit_sha);
});

test("a commit that someone else has pushed is not merged until warden has checked it", async () => {
  const { fleet, forge, propose, when, withToken, head } = await withForge();
  const { id, git } = await propose("add", "--check", "true");
  await forge("/contents/theirs.txt", { content: btoa("theirs\n"), branch: git.branch });
  await fleet.ok(["watch", id, "--land"], withToken);
  await when(id, "waits for a check", ({ detail }) =>
    detail?.includes("not a commit that warden has passed"),
  );
  expect((await forge("/pulls/1")).merged).toBe(false);

  await fleet.ok(["continue", id, "--wait", "--", "true"], withToken);
  expect(await when(id, "is merged", ({ state }) => state === "merged")).toMatchObject({
    check: { commit: await head() },
  });
});
