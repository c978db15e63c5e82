import fs from "node:fs";
import { expect, test } from "vitest";
import { withOrigin } from "./support.ts";

test("changes that are made again from their runs stay discarded, unless a follow-up has opened them", async () => {
  const { fleet, ran, followUp, changeOf } = await withOrigin();
  const runs = await Promise.all(["a", "b", "c"].map((file) => ran(`touch ${file}`)));
  const [pruned, unwanted, reopened] = runs;
  await fleet.ok(["discard", pruned.id]);
  await fleet.ok(["prune", "--yes"]);
  await followUp(unwanted, "touch more");
  await fleet.ok(["discard", unwanted.id, reopened.id]);
  await followUp(reopened, "true");
  await fleet.stop();

  fs.rmSync(fleet.inData("agents-db/changes"), { recursive: true });
  await fleet.ok(["repair", "agents", "--salvage"]);
  await fleet.start();
  expect(await Promise.all(runs.map(changeOf))).toMatchObject([
    { state: "discarded" },
    { state: "discarded", commits: 2 },
    { state: "ready" },
  ]);
});
