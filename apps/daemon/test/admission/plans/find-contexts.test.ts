import { expect, test } from "vitest";
import { readTasks } from "../../../src/admission/plans/read-tasks.ts";

test("a section's text goes to its own tasks, and the text around all of them to each", () => {
  const text =
    "# Plan\nBe brief.\n\n## Back\nUse Go.\n- [ ] a: one\n\n## Front\nUse React.\n- [ ] b: two\n\nSpare prod.\n";
  expect(readTasks(text).map(({ prompt }) => prompt)).toEqual([
    "one\n\n## Back\nUse Go.\n\n# Plan\nBe brief.\n\nSpare prod.",
    "two\n\n## Front\nUse React.\n\n# Plan\nBe brief.\n\nSpare prod.",
  ]);
});
