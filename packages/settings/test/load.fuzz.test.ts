import fs from "node:fs";
import { WardenError } from "@warden/base";
import { locateDataDir } from "@warden/base/data-dir";
import { LIMITS } from "@warden/protocol";
import { scratchDir } from "@warden/test-kit";
import { holds, mutatedBytes } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadSettings } from "../src/load.ts";

const CONFIG = `# comment
addr: 127.0.0.1:8765
max_log_size: 500M
tmux: { timeout: 3s }
notify: { command: [notify-send, warden], webhook: "https://example.com/hook" }
web: { origins: [https://example.com] }
store_url: postgres://me:pass@db/warden
agents:
  a: &a { harness: claude, max_usd: 2, env: { V: 1.10 } }
  b:
    <<: *a
    instructions: |
      Review it.
`;

test("a mutated config is read, or refused by its name", () => {
  const dataDir = locateDataDir(scratchDir());
  const load = (bytes) => {
    fs.writeFileSync(dataDir.config, bytes);
    return loadSettings(dataDir, {}, {});
  };
  expect(load(CONFIG.padEnd(LIMITS.configBytes, "#")).agents.b.max_usd).toBe(2);
  expect(() => load(CONFIG.padEnd(LIMITS.configBytes + 1, "#"))).toThrow("the limit of 1 MiB");
  expect(load(`tmux: { timeout: ${LIMITS.deadlineMs}ms }`).tmux.timeout).toBe(LIMITS.deadlineMs);
  expect(() => load(`tmux: { timeout: ${LIMITS.deadlineMs + 1}ms }`)).toThrow("at most 24d");
  const property = fc.property(mutatedBytes(CONFIG), (bytes) => {
    try {
      load(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(WardenError);
      expect(error.message).toContain(dataDir.config);
    }
  });
  holds(property);
});
