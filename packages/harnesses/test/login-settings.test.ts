import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { findHarness } from "../src/index.ts";

const carried = (harness, file, text) => findHarness(harness).account.settingsFiles[file](text);

test("of Claude Code's and Pi's settings, a sandbox gets only what goes with the login", () => {
  const kept = { model: "opus", env: { ANTHROPIC_BASE_URL: "url" }, permissions: { deny: ["WebFetch"] } };
  const all = {
    ...kept,
    hooks: { Stop: [] },
    env: { ...kept.env, GITHUB_TOKEN: "private" },
    permissions: { ...kept.permissions, allow: ["Bash(login private)"] },
  };
  expect(JSON.parse(carried("claude", "settings.json", JSON.stringify(all)))).toEqual(kept);
  expect(carried("pi", "settings.json", '{"defaultModel":"m","packages":["private"]}')).toBe(
    '{"defaultModel":"m"}',
  );
});

test("of Codex's config likewise, and one that cannot be read is not passed over", () => {
  const kept =
    'model = "m"\nmodel_providers.own.base_url = "url"\nanalytics.enabled = false\nprofiles.fast.model = "f"\n';
  const rest =
    'model_instructions_file = "/a"\nprofiles.fast.notify = ["a"]\n[mcp_servers.a.env]\nTOKEN = "private"';
  expect(parse(carried("codex", "config.toml", kept + rest))).toEqual(parse(kept));
  expect(() => carried("codex", "config.toml", "key = private")).toThrow(
    /^Codex's config.toml is not valid TOML$/,
  );
});
