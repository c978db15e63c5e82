import { badInput } from "@warden/base";
import { expect, test } from "vitest";
import { inFormWords } from "../src/forms/form-words.ts";
import { linesOf } from "../src/review/lines.ts";
import { patchesOf } from "../src/review/patches.ts";
import { entriesOf } from "../src/run/entries.ts";
import { TextTail } from "../src/run/text-tail.ts";
import { webAddressOf } from "../src/run/web-address.ts";
import { everyDay, scaleFor } from "../src/views/spend-days.ts";

test("only a web page's address becomes a link", () => {
  expect(webAddressOf("https://forge.example/o/r/pull/1")).toBe("https://forge.example/o/r/pull/1");
  for (const text of [
    "javascript:alert(1)",
    " java\nscript:x",
    "data:text/html,x",
    "/login",
    "https://a.example@b.example",
    null,
  ])
    expect(webAddressOf(text)).toBeNull();
});

test("a diff's lines keep their sides and numbers, also where they look like its headings", () => {
  const heading = (name) => `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n`;
  const patches = patchesOf(
    [{ path: "a" }, { path: "link" }],
    `${heading("a")}@@ -4,2 +4,3 @@\n same\n--- a comment\n+++ b/other\n+diff --git a/x b/x\n\\ No newline at end of file\n` +
      `${heading("link")}@@ -1 +0,0 @@\n-a file\n${heading("link")}@@ -0,0 +1 @@\n+a target\n`,
  );
  expect(patches).toHaveLength(2);
  expect(
    linesOf(patches[0].patch).map(({ kind, before, after, text }) => [kind, before, after, text]),
  ).toEqual([
    ["remark", undefined, undefined, "@@ -4,2 +4,3 @@"],
    ["normal", 4, 4, "same"],
    ["del", 5, undefined, "-- a comment"],
    ["add", undefined, 5, "++ b/other"],
    ["add", undefined, 6, "diff --git a/x b/x"],
    ["remark", undefined, undefined, "\\ No newline at end of file"],
  ]);
  expect(linesOf(patches[1].patch).map(({ kind }) => kind)).toEqual(["remark", "del", "remark", "add"]);
});

test("a patch is found by its path, past a submodule's own files and a quoted name", () => {
  const added = (heading, text) => `diff --git ${heading}\n--- /dev/null\n+++ x\n@@ -0,0 +1 @@\n+${text}\n`;
  const patches = patchesOf(
    ["lib", "tab\there", "x b/y", "cut off"].map((path) => ({ path })),
    `Submodule lib 1111111..2222222:\n${added("a/lib/inner b/lib/inner", "inner")}` +
      `${added('"a/tab\\there" "b/tab\\there"', "tab")}${added("a/x b/y b/x b/y", "spaces")}`,
  );
  expect(patches.map(({ path, patch }) => [path, linesOf(patch).at(-1)?.text])).toEqual([
    ["lib", "Submodule lib 1111111..2222222:"],
    ["lib/inner", "inner"],
    ["tab\there", "tab"],
    ["x b/y", "spaces"],
    ["cut off", undefined],
  ]);
});

test("a line's ending is shown only where it differs from the others", () => {
  const texts = (hunk) =>
    linesOf(`@@ -1 +1 @@\n${hunk}`)
      .slice(1)
      .map(({ text }) => text);
  expect([texts("-a\r\n+b\r\n"), texts("-a\n+a\r\n")]).toEqual([
    ["a", "b"],
    ["a", "a␍"],
  ]);
});

test("the chart has every day, and an unknown cost is not drawn as none", () => {
  const by_day = [{ day: "2030-03-01", cost_usd: null, runs: 1, unknown_runs: 1 }];
  const days = everyDay({ since: "2030-02-28", until: "2030-03-02", by_day });
  expect(days.map(({ day, cost_usd }) => [day, cost_usd])).toEqual([
    ["2030-02-28", 0],
    ["2030-03-01", null],
    ["2030-03-02", 0],
  ]);
  expect([0, 3.2, 8.1, 100].map(scaleFor)).toEqual([0.02, 4, 10, 100]);
});

test("the transcript gives a pull request's address", () => {
  const data = { step: "pull_request", url: "https://forge.example/o/r/pull/1" };
  expect(entriesOf([{ seq: 1, type: "delivery", data }])[0].text).toBe(`delivery: pull request ${data.url}`);
});

test("a text output is drawn a few blocks at a time, newest first, and loses nothing between them", () => {
  const text = `${"é line\r\n".repeat(950)}${"😀".repeat(9000)}x${"😀".repeat(9000)}\n${"9%\r".repeat(300)}end`;
  const bytes = new TextEncoder().encode(text);
  const tail = new TextTail();
  for (let at = 0; at < bytes.length; at += 997) tail.add(bytes.subarray(at, at + 997));
  let shown = [];
  for (let next = tail.after(shown); next; next = tail.after(shown)) {
    expect(next.length - shown.length).toBeLessThanOrEqual(3);
    expect(next.at(-1).text).toMatch(/end$/);
    shown = next;
  }
  expect(shown.map((block) => block.text).join("")).toBe(text);
  expect(shown.filter((block) => block.text.length > 8000 || !block.text.isWellFormed())).toEqual([]);
});

test.each([
  [
    '"max_usd" must be more than 0',
    "see /api/v1/openapi.json",
    "“Cost cap” must be more than 0",
    "change it, and try again",
  ],
  [
    'there is no agent "model"',
    "give --project or --repo, not both",
    'there is no agent "model"',
    "give “Project” or “Repository”, not both",
  ],
  [
    "/a/--repo is gone",
    "give --image, or run `warden x --check y`",
    "/a/--repo is gone",
    "run `warden x --check y`",
  ],
])("a form says %s in its own words", (what, advice, message, nextStep) => {
  expect(inFormWords(badInput(what, advice))).toMatchObject({ message, nextStep });
});
