import fs from "node:fs";
import { ENDPOINTS } from "@warden/protocol";
import { startFleet } from "@warden/test-kit";
import { expect, test } from "vitest";

test("queued runs are cancelled together, and each keeps its events and its place in the feed", async () => {
  const fleet = await startFleet();
  await fleet.ok(["queue", "pause"]);
  const [plain, withBranch, spared] = [
    await fleet.sh("true", { tags: ["late"] }),
    await fleet.sh("true", { tags: ["late"], repo: fleet.repo() }),
    await fleet.sh("true"),
  ];
  const { runs } = await fleet.json(["cancel", "--tag", "late"]);
  expect(runs.map(({ id, state }) => [id, state]).sort()).toEqual(
    [plain, withBranch].map((id) => [id, "cancelled"]).sort(),
  );
  expect((await fleet.show(spared)).state).toBe("queued");
  expect(fs.existsSync(fleet.inData("runs", plain))).toBe(false);

  const states = ["queued", "finishing", "cancelled"];
  const { entries } = await fleet.get("/api/v1/feed");
  expect(
    entries.filter(({ run_id }) => run_id === plain).map(({ type, data }) => data.state ?? type),
  ).toEqual(["queued", "cancel", ...states.slice(1)]);
  for (const id of [plain, withBranch])
    expect((await fleet.events(id)).flatMap(({ data }) => data.state ?? [])).toEqual(states);

  const again = await fleet.api("/api/v1/queue/cancel", { body: { tag: "late" } });
  expect(await again.json()).toEqual({ runs: [], left: 0 });
});

test("a long chain of queued runs is all cancelled, and none fails for want of the one before", async () => {
  const fleet = await startFleet();
  await fleet.ok(["queue", "pause"]);
  const runs = Array.from({ length: 300 }, (_, nth) => ({
    command: ["true"],
    name: `step-${nth}`,
    after: nth === 0 ? [] : [`step-${nth - 1}`],
  }));
  expect((await fleet.api(ENDPOINTS.dispatchBatch.path, { body: { runs } })).ok).toBe(true);
  const { runs: cancelled } = await fleet.json(["cancel", "--all"]);
  expect(cancelled.map(({ state }) => state)).toEqual(runs.map(() => "cancelled"));
});
