import { gate, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { step } from "../watching/with-forge.ts";
import { withIssues } from "./with-issues.ts";

test("a run that ends in an outage is delivered and watched when the forge is back, unless its issue was closed", {
  timeout: 300_000,
}, async () => {
  const held = gate();
  const [work, done] = step("echo late > late.txt");
  const world = await withIssues({ scripts: { slow: [{ ...work, heldUntil: held.opened }, done] } });
  const { fleet, relay } = world;
  await world.turnOn();
  const ids = [];
  for (const title of ["MARK_WANTED", "MARK_CLOSED"]) {
    const number = await world.open(title, "SCRIPT:slow");
    await world.addLabel(number);
    ids.push((await world.runOf(number)).id);
    await until("its agent is at work", () => world.heard(title));
  }

  relay.cut();
  held.open();
  for (const id of ids) expect((await fleet.closed(id)).reason).toBe("delivery_failed");
  await world.whileDead(() => world.edit(2, { state: "closed" }));
  await fleet.check("issues", "warn");
  relay.mend();

  expect(await world.outcomeOf(1)).toContain("opened a pull request");
  expect(await world.change(ids[0])).toMatchObject({
    state: "ready",
    pr: { number: 3 },
    watch: { land: false },
  });
  expect(await world.outcomeOf(2)).toContain("is done, but the issue was closed");
  expect((await fleet.show(ids[1])).git).toMatchObject({ pushed: true, pr_url: null, error: null });
  expect(await world.replies(1)).toHaveLength(1);
});
