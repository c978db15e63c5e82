import { expect, test } from "vitest";
import { suggestTitle, taskWordsOf } from "../../src/changes/titles.ts";

const NOTHING = { subjects: [], summary: null, prompt: null, files: [] };
const files = (status, ...paths) => paths.map((path) => ({ status, path }));

test.each([
  [{ subjects: ["wip", "fix: retry uploads"], summary: "Added a retry to it." }, "fix: retry uploads"],
  [
    {
      subjects: ["Add a table", "Test it"],
      summary: "Done. I've added invoices to the API and updated docs.",
    },
    "Add invoices to the API",
  ],
  [{ subjects: ["Add a table", "Test it"], summary: "All done!" }, "Add a table"],
  [
    { summary: "## Summary\n\n**Fixed** the off-by-one in `page()`.", prompt: "help" },
    "Fix the off-by-one in `page()`",
  ],
  [{ summary: "I made no changes.", prompt: "please fix the login test. It fails." }, "Fix the login test"],
  [{ prompt: `${"word ".repeat(30)}end` }, `Word${" word".repeat(13)}…`],
  [{ files: files("A", "src/new.ts") }, "Add src/new.ts"],
  [{ files: [...files("M", "a/x", "y"), ...files("D", "z", "w")] }, "Update x, y and 2 other files"],
  [{}, null],
])("%j is titled %s", (sources, title) => {
  expect(suggestTitle({ ...NOTHING, ...sources })).toBe(title);
});

test("an issue's title stands for its prompt, unless a forge would act on it", () => {
  const wordsOf = (title, continued_from = null) =>
    taskWordsOf({ issue: { title }, continued_from, prompt: "The prompt" });
  expect(wordsOf("Add the file")).toBe("Add the file");
  expect(wordsOf("Add the file", "earlier")).toBe("The prompt");
  for (const title of ["Fixes #7", "Ask @dev", "Typo [skip ci]", "WIP: more"])
    expect(wordsOf(title)).toBe("The prompt");
});
