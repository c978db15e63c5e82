import fs from "node:fs";
import path from "node:path";
import { filesIn, lines, read, scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { createLog } from "../../src/app/log.ts";

test("the log rotates, keeps three private old files, and loses no line between them", () => {
  const file = `${scratchDir()}/daemon.log`;
  const log = createLog(file, false, 2500);
  for (let n = 0; n < 200; n++) log.info({ n }, "tick");

  const oldestFirst = [".3", ".2", ".1", ""].map((suffix) => file + suffix);
  expect(filesIn(path.dirname(file))).toHaveLength(4);
  expect(oldestFirst.map((each) => fs.statSync(each).mode & 0o777)).toEqual(Array(4).fill(0o600));
  const numbers = oldestFirst.flatMap((each) => lines(read(each))).map((line) => JSON.parse(line).n);
  expect(numbers).toEqual([...Array(200).keys()].slice(-numbers.length));
});
