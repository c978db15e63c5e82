import fs from "node:fs";
import { FeedEventData, RunEventData } from "@warden/protocol/schemas/event-data";
import { Fleet, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";

/** Holds every event and every entry of the feed to its schema, and gives the kinds that it met. */
async function checkedKinds(fleet) {
  const { runs } = await fleet.get("/api/v1/runs");
  const events = (await Promise.all(runs.map(({ id }) => fleet.events(id)))).flat();
  const { entries } = await fleet.get("/api/v1/feed");
  for (const [schemas, all] of [
    [RunEventData, events],
    [FeedEventData, entries],
  ]) {
    // Parsing drops the fields that a schema lacks, so the comparison finds those too.
    for (const { type, data } of all) expect(schemas.shape[type]?.parse(data), type).toEqual(data);
  }
  return [...events, ...entries].map(({ type, data }) => data.step ?? type);
}

test("what an agent and its operator do is recorded as the schemas say", async () => {
  const { fleet, repo } = await withAgents();
  const id = await fleet.post({ repo, prompt: "SCRIPT:ask" });
  await fleet.when(id, "asks", (run) => run.question);
  await fleet.ok(["send", id, "go on"]);
  await fleet.ok(["approve", id]);
  await fleet.closed(id);
  await fleet.ok(["merge", id]);
  await fleet.ok(["prune", "--repo", repo, "--yes"]);
  const verdict = { verdict: "pass", reasons: [{ text: "why", events: [1] }], model: "m", cost_usd: 0 };
  await fleet.api(`/api/v1/runs/${id}/verdicts`, { body: verdict });
  await fleet.ok(["cancel", await fleet.sh("sleep 100")]);

  const kinds = `state session text tool_call tool_result cost question answer message receipt
    send approve cancel saved merged pruned verdict`;
  expect(await checkedKinds(fleet)).toEqual(expect.arrayContaining(kinds.split(/\s+/)));
});

test("so is what format 1 stored", async () => {
  const fleet = new Fleet();
  fs.cpSync(new URL("../fixtures/format-1/data", import.meta.url), fleet.data, { recursive: true });
  await fleet.start();
  expect(await checkedKinds(fleet)).toContain("state");
});
