import { anyText, holds, mutatedBytes } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatAddress, parseAddress } from "../src/text/address.ts";
import { closest } from "../src/text/closest.ts";
import { plainLine, plainText, visibleText } from "../src/text/plain-text.ts";
import { isRepoUrl, publicRepo } from "../src/text/repo-url.ts";
import { exactSize, formatDuration, parseDuration, parseSize } from "../src/text/units.ts";

// As `LIMITS.bodyBytes`, which this package cannot import.
const BODY_BYTES = 8 * 1024 * 1024;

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
    const text = `x${unit.repeat(BODY_BYTES / 4)}x`;
    expect([parseDuration(text.slice(1)), parseSize(text.slice(1))]).toEqual([null, null]);
    expect(closest(text, Array(10_000).fill("name"))).toBeNull();
    if (unit === " ") expect(plainLine(text)).toHaveLength(text.length);
  }
});
