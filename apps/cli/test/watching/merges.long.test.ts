import fs from "node:fs";
import { awaitFile, until } from "@warden/test-kit";
import { expect, test, vi } from "vitest";
import { step, withForge } from "./with-forge.ts";

vi.setConfig({ testTimeout: 240_000 });

async function withMerges(scripts, options = {}) {
  const world = await withForge({ scripts, ...options });
  return Object.assign(world, {
    async merge(number, Do = "squash") {
      await until("the forge can merge it", async () => (await world.forge(`/pulls/${number}`)).mergeable);
      await world.forge(`/pulls/${number}/merge`, { Do });
    },
    onMain: async () => (await world.forge("/contents")).map(({ name }) => name),
    read: async (file) => atob((await world.forge(`/contents/${file}`)).content),
    /** Waits until the change's latest run is in the middle of the script `held`. Gives what lets it go on. */
    async held(id) {
      const { runs } = await world.when(id, "has a second run", (change) => change.runs.length > 1);
      const { git } = await world.fleet.when(runs[1], "has begun", (run) =>
        fs.existsSync(`${run.git.workspace}/late.txt`),
      );
      return () => {
        fs.writeFileSync(`${git.workspace}/.git/go`, "");
        return world.fleet.closed(runs[1]);
      };
    },
  });
}
const held = step(`echo late > late.txt; ${awaitFile(".git/go")}`);

test("what a change takes back of the one below it stays taken back after that is squashed", async () => {
  const { fleet, model, propose, when, merge, onMain, read, withToken } = await withMerges({
    below: step("echo one > keep.txt; touch shim.txt"),
    above: step("rm shim.txt; echo two > keep.txt"),
  });
  const below = await propose("below");
  const { id } = await propose("above", "--after", below.id, "--check", "test ! -e shim.txt");
  await fleet.ok(["watch", id, "--land"], withToken);
  const asked = model.requests.length;
  await merge(1);
  const change = await when(id, "is merged", ({ state }) => state === "merged");
  expect([await onMain(), await read("keep.txt")]).toEqual([["README.md", "keep.txt"], "two\n"]);
  expect([change.check.status, change.runs.length, model.requests.length]).toEqual(["passed", 2, asked]);
});

test("a change that is merged into the branch below it is not merged, and the one above waits for the target", async () => {
  const { fleet, propose, when, merge, change, withToken } = await withMerges({}, { project: ["--watch"] });
  const first = await propose("add");
  const second = await propose("other", "--after", first.id);
  const third = await propose("fix", "--after", second.id);
  await fleet.ok(["watch", third.id, "--land"], withToken);
  await merge(2, "merge");
  await when(third.id, "waits for the first", ({ detail }) => detail?.includes("#1, on whose branch"));
  await when(second.id, "has seen its merge", ({ pr }) => pr.state === "merged");
  await fleet.ok(["prune", "--yes"], withToken);
  expect(await change(second.id)).toMatchObject({ state: "ready", commits: 2 });
});

test("what a round pushes after the merge is not called merged", async () => {
  const world = await withMerges({ held });
  const { fleet, propose, when, merge, comment, withToken } = world;
  const { id } = await propose("add", "--watch");
  await comment("SCRIPT:held");
  const goOn = await world.held(id);
  // The watch does not see the merge until the round has pushed.
  world.onRequest = (chunk, { near }) => {
    if (chunk.includes("/api/v1/")) near.destroy();
    return !near.destroyed;
  };
  await fleet.check("watches", "warn");
  await merge(1);
  expect((await goOn()).git.pushed).toBe(true);
  world.onRequest = () => true;

  await when(id, "has seen its merge", ({ pr }) => pr.state === "merged");
  await fleet.ok(["prune", "--yes"], withToken);
  expect((await world.change(id)).state).toBe("ready");
  expect((await fleet.ok(["diff", id])).stdout).toContain("+late");
});

test("a follow-up whose pull request is merged meanwhile gets another, which is watched and lands whole", async () => {
  const world = await withMerges({ held: step(`rm other.txt; ${held[0].shell}`) });
  const { fleet, propose, when, merge, onMain, withToken } = world;
  const { id } = await propose("other", "--watch");
  await fleet.ok(["continue", id, "SCRIPT:held"], withToken);
  const goOn = await world.held(id);
  await merge(1);
  await when(id, "has seen its merge", ({ pr }) => pr.state === "merged");
  await goOn();
  await when(
    id,
    "has caught up",
    ({ pr, runs, state }) => pr.number === 2 && runs.length === 3 && state === "ready",
  );
  await fleet.ok(["watch", id, "--land"], withToken);
  await when(id, "is merged", ({ state }) => state === "merged");
  expect(await onMain()).toEqual(["README.md", "late.txt"]);
});

test("a push by someone else during a round is merged in, and the watch goes on", async () => {
  const world = await withMerges({ held });
  const { forge, propose, comment, replied, replies, head } = world;
  const { id, git } = await propose("add", "--watch");
  await comment("SCRIPT:held");
  const goOn = await world.held(id);
  await forge("/contents/theirs.txt", { content: btoa("theirs\n"), branch: git.branch });
  await goOn();
  await replied(2);
  const files = (await forge(`/contents?ref=${git.branch}`)).map(({ name }) => name);
  expect(files).toEqual(expect.arrayContaining(["late.txt", "theirs.txt"]));
  expect((await replies())[1]).toContain(`Pushed ${await head()}`);
  expect(await world.change(id)).toMatchObject({ state: "ready", watch: expect.any(Object) });
  expect(world.credentials()).toHaveLength(1);
});

test("--land waits for CI, although the target's newest commit has had none yet", async () => {
  const { fleet, forge, propose, when, withToken } = await withMerges({});
  await forge(`/statuses/${(await forge("/branches/main")).commit.id}`, {
    state: "success",
    context: "tests",
  });
  const { id } = await propose("add");
  await forge("/contents/theirs.txt", { content: btoa("theirs\n") });
  await fleet.ok(["watch", id, "--land"], withToken);
  await when(id, "waits for CI", ({ detail }) => detail?.includes("CI, which has not begun"));
});
