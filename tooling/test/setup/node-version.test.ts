import { expect, test } from "vitest";
import { nodeProblem } from "../../setup/node-version.mjs";

test.each(["20.19.0", "20.20.2", "22.12.0", "24.0.0"])("accepts Node %s", (version) => {
  expect(nodeProblem(version)).toBeNull();
});

test.each(["18.20.0", "20.18.3", "21.7.0", "22.11.0"])("refuses Node %s", (version) => {
  expect(nodeProblem(version)).toContain(`needs Node ^20.19.0 || >=22.12.0, and this is Node ${version}`);
});
