import fs from "node:fs";
import os from "node:os";
import { locateDataDir } from "@warden/base/data-dir";
import { scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { loadSettings } from "../src/load.ts";
import { reviewConfig } from "../src/review.ts";

function load(content, flags = {}, env = {}) {
  const dataDir = locateDataDir(scratchDir());
  fs.writeFileSync(dataDir.config, content);
  return loadSettings(dataDir, flags, env);
}

test("a flag beats the environment, which beats the file", () => {
  const [file, env] = ["addr: 127.0.0.1:1", { WARDEN_ADDR: "127.0.0.1:2" }];
  const loaded = [load(file), load(file, {}, env), load(file, { addr: "127.0.0.1:3" }, env)];
  expect(loaded.map(({ addr }) => addr.port)).toEqual([1, 2, 3]);
});

test("an agent's variables arrive as they were typed, also through a merge key", () => {
  const { agents } = load(
    'agents:\n  a: &a { env: { V: 1.10, ID: 007, ON: True, Q: "a\\tb" } }\n  b: { <<: *a }',
  );
  expect(agents.b.env).toEqual({ V: "1.10", ID: "007", ON: "True", Q: "a\tb" });
});

test("a data directory may begin with a ~ that no shell expanded", () => {
  expect(locateDataDir("~/fleet")).toEqual(locateDataDir(`${os.homedir()}/fleet`));
});

test.each([
  ["a BOM and CRLF", "\ufeffmax_concurrent: 3\r\ntmux:\r\n  timeout: 1m30s\r\n"],
  ["a comment and lone CRs", "# mine\rmax_concurrent: 3\rtmux:\r  timeout: 90s\r"],
  ["quoted numbers", 'max_concurrent: "3"\nautostart: "false"\ntmux: { timeout: "90", max_panes: "5" }'],
  ["nulls", "max_concurrent: 3\nmax_usd_per_day: null\nnotify: ~\ntmux: { timeout: 90s, binary: null }"],
  ["an emptied section", "max_concurrent: 3\nagents:\n  # none\ntmux: { timeout: 1.5m }"],
])("a file with %s is read", (_what, content) => {
  expect(load(content)).toMatchObject({ max_concurrent: 3, tmux: { timeout: 90_000 } });
});

test.each([
  ["max_concurent: 3", /max_concurent.*max_concurrent/],
  ['max_concurrent: ""', /max_concurrent" must be a number/],
  ['max_concurrent: "2.5"', /max_concurrent" must be a whole number/],
  ["max_concurrent: 0", /max_concurrent/],
  ["tmux: { timeout: soon }", /tmux.timeout.*duration/],
  ["autostart: true\nautostart: false", /not valid YAML.*line 2/],
])("%s is an error that names the place", (content, message) => {
  expect(() => load(content)).toThrow(message);
});

test("a file in another encoding is refused, with the way to convert it", () => {
  expect(() => load(Buffer.from("\ufeffmax_concurrent: 3", "utf16le"))).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(/config.yaml is not UTF-8 text$/),
      nextStep: expect.stringContaining("iconv"),
    }),
  );
});

test.each([
  ["max_concurrent:4", /does not hold keys and values/, /a space after the colon/],
  ["max_concurrent = 4", /does not hold keys and values/, /`key: value`/],
  ["max_concurrent:4\nautostart: true", /not valid YAML.*line 1/, /a space after the colon/],
  ["tmux:\n\ttimeout: 5s", /line 2/, /indent with spaces/],
  ["tmux:\n\u00a0\u00a0timeout: 5s", /no-break space at line 2/, /ordinary spaces/],
  ["tmux: {}\nautostart: true\ntmux: {}", /a key is given a second time at line 3/, /only once/],
  ["autostart: true\n---\nmax_concurrent: 3", /a second document begins at line 2/, /remove that `---`/],
  ["web: {}\nsandbox:\n  allow_hosts: [*.example.com]", /begins with \* at line 3/, /in quotes/],
  ["tmux.timeout: 5s", /: "tmux.timeout" is not a known key; put "timeout" inside "tmux"$/, /correct/],
  ["notify:\nwebhook: https://a.example", /"webhook" is not a known key; put it inside "notify"$/, /correct/],
  ["max-concurrent: 3", /: "max-concurrent" is not a known key; the closest/, /correct/],
])("the slip %j is explained in the file's own terms", (content, message, nextStep) => {
  expect(() => load(content)).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(message),
      nextStep: expect.stringMatching(nextStep),
    }),
  );
});

test("a value that is wrong in two ways is one problem", () => {
  const file = `${scratchDir()}/draft.yaml`;
  fs.writeFileSync(file, "web: { origins: [warden.example.com] }");
  expect(reviewConfig(file, {}, {}).problems).toHaveLength(1);
});

test.each(["config.yml", "config.yaml.txt", "Config.yaml"])("settings in %s are not passed over", (name) => {
  const dataDir = locateDataDir(scratchDir());
  fs.writeFileSync(`${dataDir.root}/${name}`, "max_usd_per_day: 5");
  expect(() => loadSettings(dataDir, {}, {})).toThrow(
    expect.objectContaining({ nextStep: `rename it to ${dataDir.config}, or remove it` }),
  );
  fs.writeFileSync(dataDir.config, "max_usd_per_day: 7");
  expect(loadSettings(dataDir, {}, {}).max_usd_per_day).toBe(7);
});

test("a link whose file is gone is not taken for no config", () => {
  const dataDir = locateDataDir(scratchDir());
  fs.symlinkSync("dotfiles/warden.yaml", dataDir.config);
  expect(() => loadSettings(dataDir, {}, {})).toThrow(
    "is a link to dotfiles/warden.yaml, which does not exist",
  );
});
