import fs from "node:fs";
import { scratchDir } from "@warden/test-kit";
import { anyText, holds, mutatedBytes, mutatedJson } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { locateDataDir } from "../src/data-dir.ts";
import {
  check,
  closest,
  describeProblem,
  exactSize,
  formatAddress,
  formatDuration,
  isRepoUrl,
  LIMITS,
  parseAddress,
  parseDuration,
  parseSize,
  plainLine,
  plainText,
  publicRepo,
  ROUTES,
  visibleText,
  WardenError,
} from "../src/index.ts";
import { loadSettings } from "../src/settings/load.ts";

test("durations, sizes and addresses read back as they are written, and a mutated one is whole or null", () => {
  const twoUnits = fc.tuple(fc.nat(400), fc.nat(23)).map(([days, hours]) => (24 * days + hours) * 3_600_000);
  holds(fc.property(fc.oneof(fc.nat(999), twoUnits), (ms) => parseDuration(formatDuration(ms)) === ms));
  const sizes = fc.tuple(fc.nat(5000), fc.nat(4)).map(([count, power]) => count * 1024 ** power);
  holds(fc.property(sizes, (bytes) => parseSize(exactSize(bytes).replace("bytes", "B")) === bytes));
  const address = fc.record({ host: fc.oneof(fc.ipV4(), fc.ipV6(), fc.domain()), port: fc.nat(65_535) });
  holds(
    fc.property(address, (each) => void expect(parseAddress(formatAddress(each))).toEqual(each)),
    30,
  );

  const typed = fc.oneof(...["1h30m", "1.5 s", "90", "4 GiB", "9".repeat(400)].map(mutatedBytes)).map(String);
  const isWhole = (amount) => amount === null || (Number.isSafeInteger(amount) && amount >= 0);
  holds(fc.property(typed, (text) => isWhole(parseDuration(text)) && isWhole(parseSize(text))));
});

test("no text is left able to command a terminal", () => {
  const text = fc.oneof(anyText, mutatedBytes("a\x1b[31mb\x1b]0;c\x07\x1b\x1b[0m[2J\x9b1m\r\n").map(String));
  const isInert = (shown) => !/[\p{Cc}\u2028\u202e]/u.test(shown.replace(/[\n\t]/g, ""));
  holds(
    fc.property(
      text,
      (each) => [plainText(each), visibleText(each)].every(isInert) && !/\p{Cc}/u.test(plainLine(each)),
    ),
  );
});

test("the password of a repository's URL is never shown", () => {
  const url = fc
    .tuple(fc.constantFrom("https", "ssh", "git+ssh"), anyText, anyText)
    .map(([scheme, before, after]) => `${scheme}://me:${before}hunter2${after}@example.com/app.git`);
  const property = fc.property(url, (repo) => {
    try {
      return isRepoUrl(repo) && !publicRepo(repo).includes("hunter2");
    } catch (error) {
      return error.code === "bad_input" && !error.message.includes("hunter2");
    }
  });
  holds(property, 300);
});

// Time that grew with the square of the length would here be hours.
test("the longest text that a body can hold is dealt with at all", () => {
  for (const unit of [" ", "1", "1.", "\x1b[", "\x1b]"]) {
    const text = `x${unit.repeat(LIMITS.bodyBytes / 4)}x`;
    expect([parseDuration(text.slice(1)), parseSize(text.slice(1))]).toEqual([null, null]);
    expect(closest(text, Array(10_000).fill("name"))).toBeNull();
    if (unit === " ") expect(plainLine(text)).toHaveLength(text.length);
  }
});

const RUN = {
  ...{ command: ["make", "test"], name: "n", tags: ["a"], tag: "b", env: { A: "1" }, allow: ["Bash"] },
  ...{ network: "none", permissions: "ask", max_usd: 2, timeout: "1h", max_restarts: 1, cwd: "/srv" },
};
const BODIES = {
  dispatchBatch: { runs: [RUN], caller: { cwd: "/", env: { PATH: "/bin" }, umask: 18 } },
  addSchedule: { name: "nightly", cron: "0 2 * * *", overlap: "skip", run: { prompt: "work" } },
  addProject: { name: "app", repo: "/srv", copy: [".env"], forge: "github", max_concurrent: 2 },
  addVerdict: { verdict: "pass", reasons: [{ text: "why", events: [1] }], model: "m", cost_usd: 0 },
};

test.each(Object.entries(BODIES))("a mutated body of %s is taken, or explained briefly", (route, body) => {
  expect(check(ROUTES[route].body, body).ok).toBe(true);
  const property = fc.property(mutatedJson(body), fc.boolean(), (mutated, abortEarly) => {
    const { ok, problem } = check(ROUTES[route].body, mutated, abortEarly);
    expect(ok).toBe(ROUTES[route].body.safeParse(mutated).success);
    if (!ok) expect(describeProblem(problem, "the body")).toMatch(/^.{1,400} (must|is) .{1,200}$/s);
  });
  holds(property);
});

test.each([0, "", "\0", "x".repeat(2000)])(
  "a large body is read no further than its first bad item (%#)",
  (item) => {
    const unread = new Proxy({}, { get: () => expect.unreachable("it read on") });
    const { problem } = check(ROUTES.dispatchBatch.body, { runs: [{ allow: [item] }, unread] }, true);
    expect(problem.path).toEqual(["runs", 0, "allow", 0]);
  },
);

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
