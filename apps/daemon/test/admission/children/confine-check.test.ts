import { expect, test } from "vitest";
import { confineCheck } from "../../../src/admission/children/confine-check.ts";

const PARENT = { internal: { check: { command: "npm test", fix: 2 } } };
const confine = (check, permissions = "ask") =>
  confineCheck({ check }, PARENT, { check: "npm run ci" }, { permissions, allow: ["Bash(make)"] });

test.for([undefined, "", "npm test", "npm run ci", "make"])("a child may have the check %j", (check) => {
  expect(() => confine(check)).not.toThrow();
});

test("any other check needs a parent that may run anything", () => {
  expect(() => confine("make; touch x")).toThrow("--check");
  expect(() => confine("make; touch x", "all")).not.toThrow();
});
