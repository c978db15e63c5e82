import { VERSION } from "@warden/base";
import { expect, test } from "vitest";
import { versionSkew } from "../src/version-skew.ts";

test.each([
  ["cli", "0.0.9", "run `warden daemon restart`"],
  ["mcp", `${VERSION}-rc.1`, "run `warden daemon restart`"],
  ["cli", "10.0.0", "install 10.0.0 here"],
  ["mcp", "10.0.0", "restart this MCP server"],
  ["tui", "10.0.0", "quit and open the dashboard again"],
  ["web", "0.0.9", "reload the page"],
])("%s, before a daemon of version %s, is told to %s", (program, version, nextStep) => {
  expect(versionSkew(program, version).next_step.slice(0, nextStep.length)).toBe(nextStep);
});

test("the same version, or a reply that names none, is no skew", () => {
  expect([versionSkew("cli", VERSION), versionSkew("cli", undefined)]).toEqual([null, null]);
});
