import { expect, test } from "vitest";
import { readTasks } from "../../../src/admission/plans/read-tasks.ts";

const BACKLOG = `Keep it small.

- [ ] schema: Add a table
- [x] old: Done already
- [ ] api: Serve *them* (after schema, old)
  Page them:

  - [ ] by <cursor> & limit
    - not by offset (after all)

  ~~~sh
  - [ ] code: (after nothing)
  ~~~
- [ ] Tidy up
`;
const API =
  "Serve *them*\nPage them:\n\n- [ ] by <cursor> & limit\n  - not by offset (after all)\n\n~~~sh\n- [ ] code: (after nothing)\n~~~";

const brief = (text: string, outside?: string[]): unknown[] =>
  readTasks(text, outside).map(({ name, prompt, after }) => [name, prompt, ...after]);

test.each<[string, (text: string) => string]>([
  ["as it is", (text) => text],
  ["CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["stars", (text) => text.replace(/^- /gm, "* ")],
  ["numbers", (text) => text.replace(/^- /gm, "1) ").replace(/^ {2}/gm, "   ")],
  ["tabs", (text) => text.replace(/^- /gm, "-\t").replace(/^ {2}/gm, "\t")],
  ["capitals", (text) => text.replace("[x]", "[X]").replace("after schema, old", "After: Schema and OLD")],
  ["marked names", (text) => text.replace("schema:", "**schema:**").replace("api:", "`api`:")],
  ["empty boxes", (text) => text.replace(/^- \[ \]/gm, "- []")],
])("a backlog reads the same with %s", (_, save) => {
  expect(readTasks(save(BACKLOG))).toEqual([
    { line: 3, name: "schema", prompt: "Add a table\n\nKeep it small.", after: [] },
    { line: 5, name: "api", prompt: `${API}\n\nKeep it small.`, after: ["schema"] },
    { line: 14, name: undefined, prompt: "Tidy up\n\nKeep it small.", after: [] },
  ]);
});

test("with no box, each section is a task, or else each item", () => {
  expect(
    brief(
      "---\ntitle: x\n---\n## schema\nAdd it\n### Why\n- so\n\n## api: Serve (after schema) ##\n# End\nno",
    ),
  ).toEqual([
    ["schema", "Add it\n### Why\n- so\n\n# End\nno"],
    ["api", "Serve\n\n# End\nno", "schema"],
  ]);
  expect(brief("Fix it\n------\nNow")).toEqual([[undefined, "Fix it\n\nNow"]]);
  expect(brief("1. a: One\n2. [x](y) two\n   (after a)")).toEqual([
    ["a", "One"],
    [undefined, "[x](y) two", "a"],
  ]);
});

test("an open box under a done or plain item is a task, and done work is not shared", () => {
  expect(brief("- [x] Done\n  - [ ] One\n- Later\n  - [ ] Two")).toEqual([
    [undefined, "One"],
    [undefined, "Two\n\n- Later"],
  ]);
});

test.each([
  "Ship (after the release)",
  "Flush (after close) twice",
  "Type `(after x)`",
  "https://a.b/c is down",
])("%s is only text", (text) => expect(brief(`- [ ] ${text}`)).toEqual([[undefined, text]]));

test("a task may come after an open run", () => {
  expect(brief("- [ ] (after big job) Go", ["Big job"])).toEqual([[undefined, "Go", "Big job"]]);
});

test.each([
  ["Only prose.", "line 1: there is no task"],
  ["## Done\n- [x] all of it", "line 2: each task in it is checked"],
  ["- [ ] schema: One\n- [ ] Two (after shema)", /line 2: no task is named "shema".*schema/],
  ["- [ ] a: One\n- [ ] Two (after a, the rest)", 'line 2: no task is named "the rest"'],
  ["- [ ] a: One\n\n- [ ] A: Two", "line 3: the task on line 1 is named"],
  ["- [ ] One\n- [ ]", "line 2: this task says nothing"],
])("%j is refused by line", (text, message) => {
  expect(() => readTasks(text)).toThrow(message);
});

test("long and odd lines take no time", () => {
  for (const piece of ["`", " ", "(after ", "*", "` ``", "(after a) "]) {
    const startedAt = performance.now();
    readTasks(`- [ ] a: One\n- [ ] x${piece.repeat(100_000)}x`);
    expect(performance.now() - startedAt, piece).toBeLessThan(5000);
  }
});
