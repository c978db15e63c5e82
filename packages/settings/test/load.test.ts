import fs from "node:fs";
import os from "node:os";
import { locateDataDir } from "@warden/base/data-dir";
import { scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { loadSettings } from "../src/load.ts";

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
