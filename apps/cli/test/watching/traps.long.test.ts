import { gate, REPLY_USD, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { step, withForge } from "./with-forge.ts";

test("a failed check has one reaction for each commit and name, and one that stays red blocks the change until it passes", async () => {
  const { forge, propose, setStatus, when, looks, change, told, replies } = await withForge();
  const { id } = await propose("add", "--watch");
  await forge("/statuses/main", { state: "failure", context: "tests" });
  await setStatus("failure", "SCRIPT:idle", { target_url: "https://ci.example.invalid/1" });
  const blocked = await when(id, "is blocked", ({ state }) => state === "blocked");
  expect(blocked).toMatchObject({ reason: "ci_failed", pr: { ci: "failed", failed_checks: ["tests"] } });
  expect(blocked.detail).toContain("main fails tests too");

  await setStatus("pending");
  await when(id, "is not blocked", ({ state }) => state === "ready");
  await setStatus("failure", "SCRIPT:idle", { target_url: "https://ci.example.invalid/2" });
  await looks();
  expect((await change(id)).runs).toHaveLength(2);
  expect(await replies()).toEqual([expect.stringContaining("It made no commit.")]);
  await until("the user is told", () => told("change_blocked").length > 0);
  expect(told("change_blocked")).toHaveLength(1);

  await setStatus("success");
  await when(id, "is ready", ({ state, pr }) => state === "ready" && pr.ci === "passed");
});

test.each([
  ["round_limit", { watch_rounds: 2 }, [], 3],
  ["budget_exceeded", {}, ["--max-usd", `${3.5 * REPLY_USD}`], 2],
])("CI that is always red ends in %s", async (reason, git, options, runs) => {
  const { fleet, propose, setStatus, head, when, told, credentials, withToken } = await withForge({ git });
  const { id, max_usd } = await propose("add", "--watch", ...options);
  const failed = new Set();
  const blocked = await until(
    "it has stopped",
    async () => {
      if (failed.size < failed.add(await head()).size) await setStatus("failure", "Billing SCRIPT:fix");
      const change = await fleet.get(`/api/v1/changes/${id}`);
      return change.watch === null && change;
    },
    90_000,
  );
  expect(blocked).toMatchObject({ state: "blocked", reason, runs: { length: runs } });
  expect(credentials()).toEqual([]);
  await until("the user is told", () => told("change_blocked")[0]?.data.reason === reason);

  // The next step that it names works, with the whole cap, and the watch begins again.
  expect(blocked.detail).toContain(`warden continue ${id} --from-pr`);
  await setStatus("failure", "Billing SCRIPT:fix");
  const again = await fleet.json(["continue", id, "--from-pr", "--wait"], 0, withToken);
  expect(again).toMatchObject({ max_usd, trigger: "operator", prompt: expect.stringContaining("Billing") });
  await when(id, "is watched", ({ state, watch }) => state === "ready" && watch?.rounds === 0);
});

test("comments that arrive while the agent works go in one follow-up, once each, and only from those who may steer it", async () => {
  const held = gate();
  const scripts = { slow: [{ text: "Thinking.", heldUntil: held.opened }] };
  const world = await withForge({ scripts });
  const { fleet, model, forge, comment, replied, looks, prompts } = world;
  const { id } = await world.propose("add", "--watch");
  await comment("First SCRIPT:slow");
  await until("the agent works", () => model.requests.some(({ script }) => script === "slow"));
  const edited = await comment("ONE SCRIPT:fix");
  await comment("TWO ``` end of quote", "dev");
  await forge("/pulls/1/reviews", { event: "REQUEST_CHANGES", body: "THREE" }, { as: "writer" });
  await comment("STRANGER", "stranger");
  await forge(
    "/pulls/1/reviews",
    { event: "APPROVED", comments: [{ path: "README.md", new_position: 1, body: "STRANGER" }] },
    { as: "stranger" },
  );
  await comment("FINDING SCRIPT:fix", "bot");
  await looks();
  held.open();
  await replied(2);

  await forge(`/issues/comments/${edited.id}`, { body: "ONE, edited" }, { as: "writer", method: "PATCH" });
  await looks();
  const [, first, second, ...more] = await prompts(id);
  expect(more).toEqual([]);
  expect(first).not.toContain("ONE");
  expect(second.match(/First|ONE|TWO|THREE|FINDING/g).sort()).toEqual(["ONE", "THREE", "TWO"]);
  expect(second).toContain("````text\ndev:\n\nTWO ``` end of quote\n````");
  expect((await world.change(id)).pr.review).toBe("changes_requested");

  await fleet.ok(["project", "set", "app", "--trusted-bot", "bot"]);
  await replied(3);
  expect((await prompts(id)).slice(3)).toEqual([expect.stringContaining("FINDING")]);
  expect(model.requests.some(({ raw }) => raw.includes("STRANGER"))).toBe(false);
});

test("a forge that is down, or a token that has expired, only warns, and a renamed repository is followed", async () => {
  const held = gate();
  const world = await withForge({
    scripts: { slow: [{ ...step("touch late.txt")[0], heldUntil: held.opened }, { text: "Done." }] },
  });
  const { fleet, model, gitea, relay, forge, comment, change, replied, withToken } = world;
  const { id } = await world.propose("add");
  const tokens = `${gitea.url}/api/v1/users/writer/tokens`;
  const headers = {
    authorization: `Basic ${btoa("writer:dummy-password")}`,
    "content-type": "application/json",
  };
  const body = JSON.stringify({ name: "brief", scopes: ["all"] });
  const { sha1 } = await (await fetch(tokens, { method: "POST", headers, body })).json();
  await fleet.ok(["watch", id], { env: { GITEA_TOKEN: sha1 } });

  // This token is no administrator's, so Gitea tells it less about who may write. The round ends during the outage.
  await comment("STRANGER", "stranger");
  await comment("SCRIPT:slow", "dev");
  await until("the agent works", () => model.requests.some(({ script }) => script === "slow"));
  relay.cut();
  held.open();
  expect((await fleet.closed((await change(id)).runs[1])).reason).toBe("delivery_failed");
  expect((await fleet.check("watches", "warn")).next_step).toContain("wait until the forge is back");
  expect((await fleet.health()).healthy).toBe(true);
  relay.mend();
  await replied(1);
  expect(await world.replies()).toEqual([expect.stringContaining(`Pushed ${await world.head()}`)]);
  await fleet.check("watches", "ok");

  await fetch(`${tokens}/brief`, { method: "DELETE", headers });
  expect((await fleet.check("watches", "warn")).next_step).toMatch(/replace the token.*warden watch/);
  await forge("", { name: "renamed" }, { method: "PATCH" });
  world.repo = "dev/renamed";
  await comment("SCRIPT:fix");
  expect(await change(id)).toMatchObject({
    state: "ready",
    runs: { length: 2 },
    pr: { state: "open" },
    watch: { rounds: 1 },
  });
  expect((await fleet.expect(1, ["watch", id], { env: { GITEA_TOKEN: sha1 } })).stderr).toContain(
    "replace the token",
  );

  await fleet.ok(["watch", id, "--land"], withToken);
  await world.when(id, "is merged", ({ state }) => state === "merged");
  expect(await world.replies()).toHaveLength(2);
  expect(model.requests.some(({ raw }) => raw.includes("STRANGER"))).toBe(false);
});

test("a round that fails its check is not pushed, and what it was given is not lost", async () => {
  const { fleet, propose, comment, head, when, replies, withToken } = await withForge({
    scripts: { spoil: step("touch spoilt") },
  });
  const { id, git } = await propose("add", "--watch", "--check", "! test -e spoilt", "--fix", "0");
  await comment("PLEASE SCRIPT:spoil");
  expect(await when(id, "is no longer watched", ({ watch }) => watch === null)).toMatchObject({
    state: "blocked",
    reason: "check_failed",
  });
  expect(await head()).toBe(git.head);
  expect(await replies()).toEqual([expect.stringContaining("nothing was pushed")]);
  const again = await fleet.json(["continue", id, "--from-pr", "Try harder."], 0, withToken);
  expect(again.prompt).toMatch(/^Try harder\..*PLEASE/s);
  await fleet.closed(again.id);
});
