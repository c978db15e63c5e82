import { read, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { does, scriptsByPrompt } from "./setting.ts";

const RESOLVE = "git merge main; echo both > a.txt; git add -A; git commit -qm Resolve";

test("the next step of each error that a newcomer meets does what it says", {
  timeout: 400_000,
}, async () => {
  const scripts = {
    ...scriptsByPrompt({ "Write two": does("echo two > a.txt"), "merge main and resolve": does(RESOLVE) }),
    one: does("echo one > a.txt"),
    mend: does("echo mended > mended.txt"),
  };
  const { fleet, repo } = await withAgents({ scripts });
  const latest = async () => (await fleet.get("/api/v1/runs")).runs[0];

  /** Has `line` fail, then types the last of the commands that it suggests and that starts with `start`. */
  async function follow(line: string, start: string, fillIn = {}) {
    const { code, stderr } = await fleet.spawn(line.split(" "), { cwd: repo }).done;
    const step = [...stderr.matchAll(/`warden ([^`]+)`/g)]
      .map(([, words]) => words)
      .findLast((words) => words.startsWith(start));
    expect([code > 0, step], stderr).toEqual([true, expect.any(String)]);
    await fleet.ok(
      step.match(/'[^']*'|\S+/g).map((word) => fillIn[word] ?? word.replaceAll("'", "")),
      { cwd: repo },
    );
    if (start === "continue") await fleet.closed((await latest()).id);
  }
  const MEND = { PROMPT: "SCRIPT:mend" };

  await follow("run --permission all hello", "run --help");
  await follow("show nothing", "ls");
  await follow("run --project none hello", "project");

  const outside = await fleet.expect(2, ["run", "--check", "true", "hello"]);
  expect(outside.stderr).toContain("`--repo PATH`");
  await fleet.ok(["run", "--repo", repo, "--check", "true", "--wait", "--name", "one", "SCRIPT:one"]);
  await follow("send one more", "continue", MEND);
  expect(await latest()).toMatchObject({ state: "succeeded", prompt: "SCRIPT:mend" });

  await follow("run --wait --check cat<mended.txt --fix 0 hello", "continue", MEND);
  expect((await latest()).check.status).toBe("passed");
  await follow("run --wait --max-usd 0.015 SCRIPT:loop", "continue", MEND);
  expect((await latest()).state).toBe("succeeded");

  await fleet.ok(["run", "--repo", repo, "--wait", "--name", "two", "--permissions", "all", "Write two"]);
  await fleet.ok(["merge", "one"]);
  await follow("merge two", "continue", { RUN: "two" });
  await fleet.ok(["merge", "two"]);
  expect(read(`${repo}/a.txt`)).toBe("both\n");

  await fleet.stop();
  await follow("ls", "daemon");
  await fleet.ok(["ls"]);
});
