import { until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { connect } from "../commands/mcp-client.ts";
import { step, withForge } from "./with-forge.ts";

test("watching is opt-in, and its credential goes with unwatch, discard and the closing of the pull request", async () => {
  const { fleet, forge, propose, comment, credentials, change, when, withToken, told } = await withForge();
  const { id } = await propose("add", "--draft");
  expect([credentials(), (await change(id)).watch]).toEqual([[], null]);
  expect((await fleet.expect(2, ["continue", id, "--from-pr"], withToken)).stderr).toContain(
    "nothing is failing or unanswered",
  );
  await comment("SCRIPT:fix");
  await fleet.ok(["continue", id, "--from-pr", "--wait"], withToken);
  await fleet.expect(2, ["continue", id, "--from-pr"], withToken);
  expect(credentials()).toEqual([]);

  expect((await fleet.ok(["watch", id, "--land"], withToken)).stdout).toContain("the forge is to merge it");
  await fleet.ok(["land", "--cancel", id]);
  expect((await change(id)).watch.land).toBe(false);
  await fleet.ok(["watch", id], withToken);
  expect(credentials()).toHaveLength(1);
  await fleet.ok(["unwatch", id]);
  await fleet.ok(["continue", id, "--wait", "SCRIPT:other"], withToken);
  expect([credentials(), (await change(id)).watch]).toEqual([[], null]);

  await fleet.ok(["watch", id], withToken);
  await fleet.ok(["discard", id]);
  await until("the credential is gone", () => credentials().length === 0);

  await fleet.ok(["watch", id], withToken);
  await forge("/pulls/1", { state: "closed" }, { method: "PATCH" });
  expect(await when(id, "is blocked", ({ state }) => state === "blocked")).toMatchObject({
    reason: "pr_closed",
    runs: { length: 3 },
    pr: { state: "closed" },
  });
  expect(credentials()).toEqual([]);
  await until("the user is told", () => told("change_blocked").length > 0);
  expect((await fleet.expect(2, ["watch", id], withToken)).stderr).toContain("is closed");
});

test("a watch expires, also while its forge is away", async () => {
  const { propose, relay, when, credentials } = await withForge({ git: { watch_for: "3s" } });
  const { id } = await propose("add", "--watch");
  relay.cut();
  expect(await when(id, "is blocked", ({ state }) => state === "blocked")).toMatchObject({
    reason: "watch_expired",
    watch: null,
  });
  expect(credentials()).toEqual([]);
});

test("a pull request that is not watched is read with the daemon's own token, and nothing is started", async () => {
  const { fleet, forge, propose, setStatus, when, looks, withToken } = await withForge();
  await fleet.stop();
  await fleet.start(withToken.env);
  const { id } = await propose("add", "--draft");
  await setStatus("failure", "SCRIPT:fix");
  expect((await when(id, "is red", ({ pr }) => pr.ci === "failed")).pr).toMatchObject({
    base: "main",
    mergeable: "blocked",
  });
  expect((await fleet.ok(["changes"])).stdout).toContain("#1 CI failed");
  await looks();
  await forge("/pulls/1", { title: "Ready" }, { method: "PATCH" });
  await when(id, "can be merged", ({ pr }) => pr.mergeable === "yes");
  await forge("/pulls/1/merge", { Do: "squash" });
  expect((await when(id, "is merged", ({ state }) => state === "merged")).runs).toHaveLength(1);
});

test("a schedule's run is watched, and a round in a sandbox has no token, not even from a check that prints it", async () => {
  const world = await withForge({ scripts: { look: step("env > env.txt; git remote -v >> env.txt") } });
  const { fleet, forge, gitea, model, withToken } = world;
  await fleet.ok(
    [
      "schedule",
      "add",
      "job",
      "--cron",
      "0 0 1 1 *",
      "--project",
      "app",
      "--runtime",
      "bwrap",
      "--watch",
      "SCRIPT:add",
    ],
    withToken,
  );
  const run = await fleet.closed((await fleet.json(["schedule", "fire", "job"])).id);
  await world.setStatus("failure", `${gitea.token} SCRIPT:look`);
  await world.replied(1);
  const { runs } = await world.change(run.id);
  expect(await fleet.show(runs[1])).toMatchObject({ trigger: "watch", sandboxed: true, state: "succeeded" });
  const { content } = await forge(`/contents/env.txt?ref=${await world.head()}`);
  expect(atob(content)).toContain("PATH=");
  expect(
    [atob(content), ...model.requests.map(({ raw }) => raw)].filter((text) => text.includes(gitea.token)),
  ).toEqual([]);
});

test("over MCP a pull request is shown, watched and handed over", async () => {
  const { fleet, propose, setStatus, when, withToken } = await withForge();
  const { id } = await propose("add");
  Object.assign(fleet.env, withToken.env);
  const { call } = await connect(fleet);
  await setStatus("failure", "SCRIPT:idle");
  await fleet.closed((await call("continue_run", { id, from_pr: true })).id);
  expect((await call("watch_change", { id })).watch).toContain("0 of 5 rounds used");
  await when(id, "is blocked", ({ state }) => state === "blocked");
  expect((await call("list_changes")).changes[0].pr).toContain("#1 open, CI failed (tests)");
  expect(await call("unwatch_change", { id })).not.toHaveProperty("watch");
});

test("what cannot be watched is refused at once", async () => {
  const { fleet, withToken } = await withForge();
  const refused = async (...args) => (await fleet.expect(2, args, withToken)).stderr;
  const run = ["run", "--project", "app"];
  expect(await refused(...run, "--watch", "--no-pr", "--", "true")).toContain("--watch needs a pull request");
  expect(await refused(...run, "--pr", "--land", "--no-watch", "--", "true")).toContain(
    "only while it is watched",
  );
  const { id } = await fleet.json([...run, "--wait", "--no-push", "--", "touch", "new"], 0, withToken);
  expect(await refused("watch", id)).toContain(`warden deliver --pr ${id}`);
  expect(await refused("continue", id, "--from-pr")).toContain("has no pull request");
  expect(await refused("continue", id, "--from-pr", "--", "true")).toContain("is for an agent");
});
