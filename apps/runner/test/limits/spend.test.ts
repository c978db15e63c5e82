import { expect, test } from "vitest";
import { Spend } from "../../src/limits/spend.ts";

const reply = (usd, more) => ({ usd, model: "m", isOwn: true, session: null, isEstimate: false, ...more });

test("a request that both have seen counts once, whichever tells of it first, and through a restart of the harness", () => {
  const spend = new Spend();
  spend.report(1);
  spend.count(reply(1), "own");
  spend.count(reply(2), "own");
  expect(spend.usd).toBe(3);
  spend.report(3);
  spend.count(reply(0.5, { isOwn: false }), "own");
  expect(spend.usd).toBe(3.5);
  spend.startProcess();
  spend.report(4);
  expect(spend.usd).toBe(7.5);
});

test("a reply with no price is left to the harness only if it is in the harness's own conversation", () => {
  const spend = new Spend();
  spend.count(reply(null, { session: "own" }), "own");
  spend.report(1);
  expect(spend.usd).toBe(1);
  spend.count(reply(null, { session: "started by the agent" }), "own");
  expect([spend.usd, spend.unpricedModel]).toEqual([null, "m"]);
});
