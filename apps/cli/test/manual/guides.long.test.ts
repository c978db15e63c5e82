import fs from "node:fs";
import { gate, read, until, withAgents, withTerminals } from "@warden/test-kit";
import { expect, test } from "vitest";
import { write } from "../work/support.ts";
import { fileIn, quitAt, readerOf } from "./reader.ts";
import { commitNpmProject, does, scriptsByPrompt } from "./setting.ts";

const SLOW = { timeout: 400_000 };

test("a backlog overnight", SLOW, async () => {
  const page = "docs/guides/backlog.md";
  const scripts = scriptsByPrompt({
    "Add a table of invoices": does("echo table > schema.txt"),
    "Serve invoices over HTTP": does("cat schema.txt > api.txt"),
    "Export invoices as CSV": does("echo unquoted > export.txt"),
    "Quote the fields": does("echo quoted > export.txt"),
  });
  const { fleet, repo } = await withAgents({ scripts });
  commitNpmProject(fleet, repo);
  write(repo, { "backlog.md": fileIn(page, "backlog.md") });
  const reader = readerOf(page, fleet, { cwd: repo });

  expect(await reader.through("warden run --tasks backlog.md --dry-run")).toMatch(/schema.*api.*export/s);
  await reader.through("warden run --tasks");
  const states = async () => (await fleet.get("/api/v1/changes?all=true")).changes.map(({ state }) => state);
  await until(
    "the night is over",
    async () => `${(await states()).sort()}` === "blocked,merged,merged",
    240_000,
  );
  expect(await reader.through("warden changes")).toMatch(/^Landed$.*schema.*^Blocked$.*export/ms);
  expect(read(`${repo}/api.txt`)).toBe("table\n");
  await reader.through("warden continue");
  expect(read(`${repo}/export.txt`)).toBe("quoted\n");
  expect(await reader.through("warden schedule ls")).toContain("tonight");
  await reader.toTheEnd();
});

test("the day's review", SLOW, async () => {
  const unfinished = (shell) => [does(shell)[0], { text: "Thinking.", heldUntil: gate().opened }];
  const scripts = scriptsByPrompt({
    "Update the dependencies": does("node -p 1 > deps.txt"),
    "Mend the login": does("echo mended > login.txt"),
    "Also reject an empty password": does("echo stricter >> login.txt"),
    "Add a search": unfinished("echo scan > search.txt"),
    "Use the existing index": unfinished("echo index > search.txt"),
    "Now add the tests": does("echo tests >> search.txt"),
  });
  const { fleet, model, repo } = await withTerminals({ scripts });
  commitNpmProject(fleet, repo);
  const heard = (words, steps) =>
    until(`the model has heard "${words}"`, () =>
      model.requests.some(({ raw, step }) => raw.includes(words) && step >= steps),
    );
  await fleet.closed(await fleet.post({ repo, name: "login", prompt: "Mend the login", check: "npm test" }));
  await fleet.closed(await fleet.sh("echo idea > spike.txt", { repo, name: "spike" }));
  await fleet.post({ repo, name: "deps", prompt: "Update the dependencies" });
  await fleet.when("deps", "asks", ({ question }) => question);
  await fleet.post({ repo, name: "search", prompt: "Add a search" });
  await heard("Add a search", 1);
  const reader = readerOf("docs/guides/review.md", fleet, { cwd: repo });

  await reader.through("warden  ", quitAt(/deps.*login/s));
  expect(await reader.through("warden ls")).toMatch(/deps.*needs_input/);
  expect(await reader.through("warden diff")).toContain("+mended");
  expect(await reader.through("warden exec")).toMatch(/^tests pass$/m);
  await reader.through("warden shell", async (terminal) => {
    await terminal.shows(/[$#]$/);
    terminal.type("echo by hand >> login.txt; exit", "Enter");
  });
  await reader.through("warden land");
  expect(read(`${repo}/login.txt`)).toBe("mended\nby hand\nstricter\n");

  await reader.through("warden send");
  await heard("Use the existing index", 2);
  await reader.through("warden takeover", async (terminal) => {
    await terminal.shows(/Use the existing index/);
    terminal.type("C-q");
  });
  await reader.through("warden handback");
  const { state, git } = await fleet.closed("search");
  expect([state, fleet.git(repo, "show", `${git.branch}:search.txt`)]).toEqual(["succeeded", "index\ntests"]);

  await reader.through("warden prune", async (terminal) => {
    await terminal.shows(/\[y\/N\]/);
    terminal.type("y", "Enter");
  });
  expect(fleet.git(repo, "branch")).not.toMatch(/spike|login/);
  await reader.toTheEnd();
});

test("untrusted work", SLOW, async () => {
  const scripts = scriptsByPrompt({
    "Upgrade the date library": does('echo "$PWD $ANTHROPIC_API_KEY" > seen.txt'),
    "Read the migration notes": does("echo done > notes.txt"),
  });
  const { fleet, repo } = await withAgents({ scripts });
  commitNpmProject(fleet, repo);
  write(fleet.home, { ".ssh/config": "" });
  const reader = readerOf("docs/guides/untrusted-work.md", fleet, { cwd: repo });

  expect(await reader.through("warden run")).toContain("package.json");
  expect(await reader.through("warden run")).toContain("No such file");
  expect(await reader.through("warden exec")).toMatch(/^tests pass$/m);
  await reader.toTheEnd();
  const [folder, key] = read(`${repo}/seen.txt`).trim().split(" ");
  expect([folder, fs.existsSync(`${repo}/notes.txt`)]).toEqual(["/workspace", true]);
  expect(key).not.toBe(fleet.env.ANTHROPIC_API_KEY);
  expect((await fleet.closed(await fleet.sh("true", { repo }))).runtime).toBe("bwrap");
});
