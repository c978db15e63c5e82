import { expect, test } from "vitest";
import { moment } from "../src/options.ts";

test("--since takes a UTC day that exists, or a duration before now", () => {
  expect(moment("2030-01-31")).toBe(Date.UTC(2030, 0, 31));
  const [before, dayAgo, after] = [Date.now(), moment("1d"), Date.now()];
  expect(dayAgo + 86_400_000).toSatisfy((now) => now >= before && now <= after);
  for (const text of ["2030-02-30", "2030-13-01", "yesterday", ""])
    expect(() => moment(text)).toThrow("a day");
});
