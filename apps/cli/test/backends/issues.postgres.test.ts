import { startPostgres } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { withIssues } from "../issues/with-issues.ts";

test("an issue that is still owed its comment gets it once, and no second run, after a repair and a move to Postgres", {
  timeout: 300_000,
}, async () => {
  const [world, postgres] = await Promise.all([withIssues(), startPostgres()]);
  const { fleet } = world;
  await world.turnOn();
  world.onRequest = (chunk, link) => {
    if (!chunk.includes("warden issue")) return true;
    link.near.destroy();
    return false;
  };
  await world.addLabel(await world.open("Say hello", "SCRIPT:hello"));
  await fleet.closed((await world.runOf(1)).id);
  await fleet.check("issues", "warn");
  await fleet.stop();
  expect(await world.replies(1)).toEqual([]);

  await fleet.ok(["repair", "agents"]);
  fleet.configure({ store_url: postgres.url, git: { poll_interval: "500ms" } });
  await fleet.ok(["store", "copy-to-postgres"]);
  world.onRequest = () => true;
  await fleet.start();
  await world.outcomeOf(1);
  await world.whileDead(async () => {});
  await world.polls(4);
  expect([(await world.runs()).length, (await world.replies(1)).length]).toEqual([1, 1]);
  expect((await fleet.check("issues", "ok")).detail).toBe("1 label and 0 runs followed");
});
