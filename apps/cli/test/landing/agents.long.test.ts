import fs from "node:fs";
import { awaitFile, lines, REPLY_USD, until, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { write } from "../work/support.ts";

const step = (shell) => [{ text: "Working.", shell }, { text: "Done." }];
// A prompt of the queue's names the files in conflict and quotes the check's output, so those choose the next script.
const FILE = "SCRIPT:resolve.txt";
const SCRIPTS = {
  red: step(`echo red > ${FILE}`),
  blue: step(`echo blue > ${FILE}`),
  resolve: step(`git merge main; echo both > ${FILE}; git add -A; git commit -qm Resolve`),
  left: step("touch left"),
  right: step("touch right"),
  mend: step("git merge -q --no-edit main; git mv right fitting"),
  idle: step("true"),
  copy: step(`cp ${FILE} copy.txt`),
};
const apart = (script) =>
  `! { test -e left && test -e right; } || { printf 'SCRIPT:%s\\n' ${script}; exit 1; }`;

async function withPlan() {
  const { fleet, model } = await withAgents({ scripts: SCRIPTS });
  const repo = fleet.repo("plan");
  const agent = ["--repo", repo, "--permissions", "all"];
  const ran = async (script, ...more) => fleet.json(["run", "--wait", ...agent, ...more, `SCRIPT:${script}`]);
  return {
    fleet,
    model,
    repo,
    agent,
    ran,
    onMain: () => lines(fleet.git(repo, "ls-tree", "--name-only", "main")),
  };
}

test("a conflict and a red check each go back into their agent's conversation, and then land", async () => {
  const { fleet, model, repo, ran, onMain } = await withPlan();
  const runs = [await ran("red"), await ran("blue"), await ran("left"), await ran("right")];
  const { changes } = await fleet.json([
    "land",
    ...runs.map(({ id }) => id),
    "--check",
    apart("mend"),
    "--wait",
  ]);
  expect(changes.map((change) => change.runs.length)).toEqual([1, 2, 1, 2]);
  expect([onMain(), fleet.git(repo, "show", `main:${FILE}`)]).toEqual([
    [FILE, "a.txt", "fitting", "left"],
    "both",
  ]);
  expect(model.requests.find(({ script }) => script === "mend").userTexts.join()).toContain("SCRIPT:right");
});

test("a reviewed commit lands with the queue's own mending, and with no commit that is added after that", async () => {
  const { fleet, repo, ran, onMain } = await withPlan();
  const land = (run, check, exitCode) =>
    fleet.json(["land", run.id, "--head", run.git.head, "--check", check, "--wait"], exitCode);
  const runs = [await ran("red"), await ran("blue"), await ran("left"), await ran("right")];
  for (const run of runs.slice(0, 3)) await land(run, "true", 0);
  expect(fleet.git(repo, "show", `main:${FILE}`)).toBe("both");

  const [passing, go] = [fleet.file("passing"), fleet.file("go")];
  const landing = land(runs[3], `${apart("mend")}; touch ${passing}; ${awaitFile(go)}`, 1);
  await until("the mended commit is being checked", () => fs.existsSync(passing));
  fleet.git(repo, "switch", runs[3].git.branch);
  for (const command of ["commit --allow-empty -m Unread", "switch main"])
    fleet.git(repo, ...command.split(" "));
  fs.writeFileSync(go, "");
  expect((await landing).changes[0].reason).toBe("moved");
  expect(onMain()).toEqual([FILE, "a.txt", "left"]);
});

test("the rounds and the cap bound the mending, and a person's follow-up has the first options again", async () => {
  const { fleet, ran, onMain } = await withPlan();
  const cap = 3.5 * REPLY_USD;
  const runs = [await ran("left"), await ran("right"), await ran("right", "--max-usd", `${cap}`)];
  const { changes } = await fleet.json(
    ["land", ...runs.map(({ id }) => id), "--check", apart("idle"), "--fix", "3", "--wait"],
    1,
  );
  expect(changes.slice(1).map(({ reason, runs: all }) => [reason, all.length])).toEqual([
    ["check_failed", 4],
    ["budget_exceeded", 2],
  ]);
  expect(changes[2].cost_usd).toBeLessThanOrEqual(cap + REPLY_USD);

  expect((await fleet.json(["continue", runs[2].id, "--land", "--wait", "SCRIPT:mend"])).max_usd).toBe(cap);
  expect(onMain()).toEqual(["a.txt", "fitting", "left"]);
});

test("the name stays with the task, so wait tells that it was blocked and retry repeats it with its check", async () => {
  const { fleet, repo, agent, onMain } = await withPlan();
  await fleet.ok(["queue", "pause"]);
  await fleet.ok([
    "run",
    ...agent,
    "--name",
    "job",
    "--check",
    apart("idle"),
    "--fix",
    "1",
    "--land",
    "SCRIPT:left",
  ]);
  write(repo, { right: "" });
  fleet.git(repo, "add", "right");
  fleet.git(repo, "commit", "-m", "Right");
  await fleet.ok(["queue", "resume"]);
  await fleet.expect(1, ["wait", "job"]);
  const [{ runs }] = (await fleet.json(["changes"])).changes;
  expect(await fleet.json(["retry", runs[1], "--wait"], 1)).toMatchObject({
    retried_from: runs[0],
    reason: "check_failed",
  });
  expect(onMain()).toEqual(["a.txt", "right"]);
});

test("with --push, the agent is given the remote's target to merge", async () => {
  const { fleet, repo, ran } = await withPlan();
  const [remote, other] = [fleet.file("remote.git"), fleet.file("other")];
  fleet.git(fleet.dir, "clone", "--bare", repo, remote);
  fleet.git(repo, "remote", "add", "origin", remote);
  const run = await ran("red");
  fleet.git(fleet.dir, "clone", remote, other);
  write(other, { [FILE]: "theirs\n" });
  for (const command of ["add .", "commit -m Theirs", "push"]) fleet.git(other, ...command.split(" "));
  await fleet.ok(["land", run.id, "--push", "--wait"]);
  expect(fleet.git(remote, "show", `main:${FILE}`)).toBe("both");
});

test("one command takes a file of tasks to main, and ends on what did not land and why", async () => {
  const { fleet, agent, onMain } = await withPlan();
  const tasks = [
    "red: SCRIPT:red",
    "copy: SCRIPT:copy (after red)",
    "bad: SCRIPT:right",
    "late: SCRIPT:left (after bad)",
  ];
  write(fleet.dir, { "backlog.md": tasks.map((task) => `- [ ] ${task}\n`).join("") });
  const { stderr } = await fleet.expect(1, [
    "run",
    ...agent,
    "--tasks",
    "backlog.md",
    "--check",
    "! test -e right",
    "--fix",
    "0",
    "--land",
    "--wait",
  ]);
  expect(onMain()).toEqual([FILE, "a.txt", "copy.txt"]);
  expect(stderr).toMatch(/^bad: .*warden continue/m);
  expect(stderr).toMatch(/^late: .*warden retry/m);
  expect(stderr).toMatch(/^4 tasks: 2 landed, 2 failed, for \$/m);
});

test("a prompt goes on with the change's conversation after a command, and after a merge", async () => {
  const { fleet, model, ran } = await withPlan();
  const first = await ran("left");
  await fleet.json(["continue", first.id, "--wait", "--", "false"], 1);
  const second = await fleet.json(["continue", first.id, "--wait", "SCRIPT:right"]);
  await fleet.ok(["merge", "--squash", first.id]);
  const third = await fleet.json(["continue", first.id, "--wait", "SCRIPT:red"]);
  expect([second.change_id, third.change_id, third.git.commits]).toEqual([first.id, third.id, 1]);
  expect(model.requests.find(({ script }) => script === "red").userTexts.join()).toMatch(
    /SCRIPT:left.*SCRIPT:right/s,
  );
});
