import fs from "node:fs";
import { startParent, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { connect } from "../commands/mcp-client.ts";
import { withChanges } from "./scene.ts";

test("ls, show, compare and MCP tell how each change stands, and a run reaches only its children's", async () => {
  const { fleet, repo, left, right, docs, broken, start, becomes, holdInQueue, byHand } = await withChanges();
  const output = async (...args) => (await fleet.ok(args)).stdout;
  await holdInQueue(docs);
  await until("its check runs", async () => (await fleet.show("check of docs")).state === "running");
  const slow = await fleet.sh("sleep 300", { name: "slow" });
  await start("true", { name: "last", after: [left.id, slow] });

  const listed = await output("ls");
  expect(listed).toMatch(/ docs +succeeded \(landing\)/);
  expect(listed).toMatch(/ broken +succeeded \(blocked\)/);
  expect(listed).toMatch(/ check of broken +failed .* landing check: test ! -e broken/);
  expect(listed).toMatch(/ last +queued \(dependency\) .* after slow: /);
  expect(await output("show", "broken")).toMatch(
    /change +\w+, blocked \(check_failed\)\nblocked +its check fails/,
  );
  expect(await output("show", "docs")).toMatch(/landing +it waits for its check on main/);
  expect(await fleet.json(["show", "left"])).toMatchObject({
    ...(await fleet.show(left.id)),
    change: { state: "ready", remote: { has_forge: false }, conflicts: [{ change_id: right.id }] },
  });

  const verdict = {
    verdict: "pass",
    reasons: [{ text: "\x1b[2Jfine", events: [] }],
    model: "m",
    cost_usd: 0,
  };
  await fleet.api(`/api/v1/runs/${right.id}/verdicts`, { body: verdict });
  const table = await output("compare", "--tag", "try");
  expect(table).toMatch(/ right +shell +ready .* 1 file \+1 -1 +pass\n/);
  expect(table).toContain("`warden merge ID` or `warden land ID`");
  expect(table).not.toContain("\x1b");
  expect((await fleet.json(["compare", "right", "left", right.id])).changes).toMatchObject([
    { id: right.id, agent: "shell", run_time_ms: expect.any(Number), verdicts: [{ verdict: "pass" }] },
    { id: left.id, verdicts: [] },
  ]);
  expect((await fleet.expect(2, ["compare"])).stderr).toContain("either some runs or a tag");

  const parent = await startParent(fleet, { repo });
  const child = await parent.call("runs", { command: ["touch", "child"], tag: "try" });
  const own = await connect(fleet, parent.env);
  expect((await own.call("compare_changes", { tag: "try" })).changes).toMatchObject([{ id: child.id }]);
  expect((await parent.call(`comparison?runs=${left.id}`)).status).toBe(403);
  expect(await own.failure("land_changes", { runs: [child.id] })).toContain("may not do this");
  expect(await own.failure("discard_change", { id: child.id })).toContain("may not do this");

  const { call } = await connect(fleet);
  expect((await call("list_changes")).changes[0]).toMatchObject({ name: "broken", state: "blocked" });
  expect(await call("discard_change", { id: "right" })).toMatchObject({ state: "discarded" });
  expect((await call("land_changes", { runs: ["left"] })).landings).toMatchObject([{ position: 2 }]);
  await fleet.stop();
  await fleet.start();
  const landings = () => Promise.all([broken, left].map(async ({ id }) => (await fleet.show(id)).landing));
  expect(await landings()).toEqual(["blocked", "queued"]);
  fs.writeFileSync(fleet.file("go"), "");
  await becomes(left, "merged");
  byHand(broken, { mended: "" });
  await becomes(broken, "ready");
  expect(await landings()).toEqual([null, null]);
});
