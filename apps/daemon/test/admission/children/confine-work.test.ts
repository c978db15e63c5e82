import { expect, test } from "vitest";
import { confineWork, withGrantedRules } from "../../../src/admission/children/confine-work.ts";

const PARENT = { agent: "claude", sandboxed: false };
const CLAUDE = { name: "claude", harness: "claude", env: {} };
const GRANT = { agent: "claude", harness: "claude", permissions: "ask", allow: ["Bash(make)"] };

const confined = (asked, agent = {}) =>
  confineWork({ prompt: "work", ...asked }, { ...CLAUDE, ...agent }, PARENT, GRANT);

test("a child gets the stricter of its agent's and its parent's permissions", () => {
  const modes = [undefined, "edits", "all"].map((permissions) => confined({}, { permissions }).permissions);
  expect(modes).toEqual(["ask", "edits", "ask"]);
});

test("a parent's allow rules pass only to a child of the same harness", () => {
  expect(confined({}).allow).toEqual(GRANT.allow);
  expect(confined({}, { name: "pi", harness: "pi" }).allow).toBeUndefined();
});

test.for([
  [{ permissions: "all" }, {}, "--permissions all"],
  [{ allow: "Bash(rm)" }, {}, "Bash(rm)"],
  [{}, { name: "deployer", env: { KEY: "k" } }, "variables of its own"],
  [{}, { name: "deployer", binary: "/opt/other" }, "a program"],
])("a child that asks for %j with the agent %j is refused", ([asked, agent, message]) => {
  expect(() => confined(asked, agent)).toThrow(message);
});

test("the rules of a child's agent or project are dropped unless its parent has them", () => {
  const work = { allow: ["Bash(make)", "Bash(rm)"] };
  expect(withGrantedRules(work, GRANT).allow).toEqual(["Bash(make)"]);
  expect(withGrantedRules(work, { ...GRANT, permissions: "all" })).toEqual(work);
});
