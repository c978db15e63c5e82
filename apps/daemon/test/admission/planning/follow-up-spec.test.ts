import { expect, test } from "vitest";
import { followUpSpec } from "../../../src/admission/planning/follow-up-spec.ts";

const ASKED = { model: "opus", max_usd: 2, timeout: 5, tags: ["a"], tag: "b", image: "old" };

test("a follow-up keeps what was asked, takes what was derived, and lets a change override both", () => {
  const spec = followUpSpec(ASKED, { image: "new", push: true }, { max_usd: 5, push: false }, true);
  expect(spec).toEqual({ ...ASKED, image: "new", max_usd: 5, push: false });
});

test("a command that follows an agent loses the options that are for agents", () => {
  const spec = followUpSpec(ASKED, {}, { command: ["true"] }, false);
  expect(spec).toEqual({ command: ["true"], timeout: 5, tags: ["a"], tag: "b" });
});

test("new tags replace the old ones, however either was spelled", () => {
  expect(followUpSpec({ tags: ["a"], tag: "b" }, {}, { tag: "c" }, true)).toEqual({ tag: "c" });
});

test("a follow-up keeps the network of the earlier run, and adds to its hosts", () => {
  const derived = { network: "allowlist", allow_hosts: ["a.test"] };
  expect(followUpSpec({}, derived, {}, true)).toEqual(derived);
  expect(followUpSpec({}, derived, { allow_hosts: ["b.test"] }, true).allow_hosts).toEqual([
    "a.test",
    "b.test",
  ]);
});
