import { expect, test } from "vitest";
import { scopeListing } from "../../../src/api/access/scope-listing.ts";
import { triggerOf } from "../../../src/api/access/trigger.ts";

const OWNER = { kind: "owner", run_id: null };
const RUN = { kind: "run", run_id: "r1" };

test("only a person at one of warden's own interfaces is the operator", () => {
  const triggers = (identity) => ["cli", "mcp", undefined].map((client) => triggerOf(identity, client));
  expect(triggers(OWNER)).toEqual(["operator", "mcp", "api"]);
  expect(triggers(RUN)).toEqual(["api", "mcp", "api"]);
});

test("a run lists only its own children", () => {
  expect(scopeListing(OWNER, { parent_id: "r2" })).toEqual({ parent_id: "r2" });
  expect(scopeListing(RUN, { tag: "a" })).toEqual({ tag: "a", parent_id: "r1" });
  expect(scopeListing(RUN, { parent_id: "r2" })).toBeNull();
});
