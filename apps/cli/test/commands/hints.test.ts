import { Fleet } from "@warden/test-kit";
import { expect, test } from "vitest";
import { closestOption } from "../../src/closest-option.ts";
import { hinted } from "../../src/terminal/hints.ts";

test.each([
  [["--data-dir", "my fleet", "ls"], "see `warden ls`", "see `warden --data-dir 'my fleet' ls`"],
  [
    ["ls", "--data-dir=/d"],
    "`warden ls` or `warden ls --help`",
    "`warden --data-dir /d ls` or `warden ls --help`",
  ],
  [["--data-dir", "/d"], "`warden repair agents --data-dir /d`", "`warden repair agents --data-dir /d`"],
  [["run", "--", "tool", "--data-dir", "/d"], "see `warden ls`", "see `warden ls`"],
])("after %j, the hint %s becomes %s", (argv, hint, expected) => {
  expect(hinted(hint, argv)).toBe(expected);
});

test.each([
  ["--max-dollars", "--max-usd"],
  ["--max_usd=2", "--max-usd"],
  ["--dirty", "--include-dirty"],
  ["--permission-mode", "--permissions"],
  ["--dir", "--cwd"],
  ["-name", "--name"],
  ["-la", null],
  ["--zebra", null],
])("the option closest to %s is %s", (typed, meant) => {
  const real = ["--name", "--cwd", "--include-dirty", "--permissions", "--max-usd", "--max-restarts"];
  expect(closestOption(typed, real)).toBe(meant);
});

test("a next step keeps to the data directory, and knows the words of other tools", async () => {
  const fleet = new Fleet();
  expect((await fleet.expect(3, ["ls", "--data-dir", "other"])).stderr).toContain(
    "next step: start it with `warden --data-dir other daemon start`\n",
  );
  expect((await fleet.expect(2, ["stop", "fix"])).stderr).toMatch(
    /^warden: unknown command 'stop'\nnext step: end a run with `warden cancel RUN`/,
  );
  expect((await fleet.expect(2, ["run", "ls", "-la"])).stderr).toContain("its own options go after `--`");
  const { stderr } = await fleet.expect(2, ["continue", "fix", "--budget=2", "try again"]);
  expect(stderr).toMatch(/\(Did you mean --max-usd\?\)\nnext step: see `warden continue --help`/);
  expect((await fleet.expect(2, ["deny", "fix", "not now"])).stderr).toContain('`warden deny RUN -m "TEXT"`');
});
