import fs from "node:fs";
import { lines } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withOrigin } from "./support.ts";

test("changes that the store has lost are made again from their runs, after a repair", async () => {
  const { fleet, ran, followUp } = await withOrigin();
  const first = await ran("touch one", { push: true });
  await followUp(first, "touch two");
  await ran("touch other");
  const facts = async () =>
    (await fleet.json(["changes"])).changes.map(({ id, state, runs, head, commits, pushed }) => ({
      id,
      state,
      runs,
      head,
      commits,
      pushed,
    }));
  const before = await facts();
  await fleet.stop();

  const segment = fleet.inData("agents-db/changes/seg-000001.ndjson");
  const whole = fs.readFileSync(segment, "utf8");
  fs.writeFileSync(segment, whole.replace(lines(whole)[2], "damaged"));
  expect((await fleet.json(["repair", "agents", "--dry-run"], 5)).healthy).toBe(false);
  fs.rmSync(fleet.inData("agents-db/changes"), { recursive: true });
  await fleet.ok(["repair", "agents", "--salvage"]);
  await fleet.start();
  expect(await facts()).toEqual(before);
});
