import fs from "node:fs";
import path from "node:path";
import {
  awaitFile,
  gate,
  lendAccess,
  processesUnder,
  read,
  startFleet,
  startInteractive,
  until,
  untilGone,
  withAgents,
  withTerminals,
  writeScript,
} from "@warden/test-kit";
import { startGitea } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { killRunner, LITTER, roundsOf } from "./support.ts";

const DONE = { text: "Done." };
const ERROR = { status: "error", exit_code: null, rounds: 1 };
const isInterrupted = ({ state }) => state === "interrupted";

/** A check that says when it has begun, and then waits for the file `go`. */
function heldCheck(fleet) {
  return {
    check: `${LITTER}\ntouch '${fleet.file("began")}'; ${awaitFile(fleet.file("go"))}`,
    began: () => until("the check has begun", () => fs.existsSync(fleet.file("began"))),
  };
}

test("a check that hangs is stopped by check_timeout or the run's own, and has not passed", async () => {
  const fleet = await startFleet({ config: { check_timeout: "1s" } });
  const repo = fleet.repo();
  const check = "trap 'exit 0' TERM; sleep 600 & wait";
  const hung = await fleet.closed(await fleet.sh("touch b.txt", { repo, check }));
  expect(hung).toMatchObject({ reason: "check_failed", check: { ...ERROR, commit: hung.git.head } });
  expect(hung.detail).toContain("after 1s (check_timeout)");
  const late = await fleet.closed(await fleet.sh("touch b.txt", { repo, check, timeout: "3s" }));
  expect(late).toMatchObject({ reason: "timed_out", check: ERROR });
  const slow = await fleet.closed(await fleet.sh("touch b.txt", { repo, check: "sleep 2", timeout: "1h" }));
  expect(slow.state).toBe("succeeded");
});

test("a check that destroys the workspace or signals its group costs no work, and failed work is not checked", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const work = "echo mine > b.txt; mkdir locked; touch locked/c; chmod 0 locked";
  for (const [check, status] of [
    ['rm -rf "$PWD"', "passed"],
    ['rm -rf "$PWD"; ln -s nowhere "$PWD"', "passed"],
    ["kill 0", "failed"],
  ]) {
    const run = await fleet.closed(await fleet.sh(work, { repo, check }));
    expect(run.check, check).toMatchObject({ status, commit: run.git.head });
    expect(fleet.git(repo, "diff", "--name-only", "main", run.git.branch)).toBe("b.txt\nlocked/c");
  }
  expect(await fleet.closed(await fleet.sh("false", { repo, check: "true" }))).toMatchObject({
    reason: "exit_code",
    check: null,
  });
  expect(fs.readdirSync(fleet.inData("workspaces"))).toEqual([]);
});

test.for(["cancel", "kill and cancel"])(
  "a %s during the check keeps the work and none of the check's",
  async (how) => {
    const fleet = await startFleet();
    const repo = fleet.repo();
    const { check, began } = heldCheck(fleet);
    const id = await fleet.sh("echo mine > b.txt", { repo, check });
    await began();
    await fleet.when(id, "says so", ({ detail }) => detail === "running its check (round 1)");
    if (how !== "cancel") {
      killRunner(fleet, id);
      await fleet.when(id, "is interrupted", isInterrupted);
    }
    const [run] = (await fleet.json(["cancel", id])).runs;
    expect(run).toMatchObject({
      state: "cancelled",
      warnings: [],
      check: { ...ERROR, commit: run.git.head },
    });
    expect(fleet.git(repo, "diff", "--name-status", "main", run.git.branch)).toBe("A\tb.txt");
    expect(processesUnder(fleet.inData("workspaces"))).toEqual([]);
    await fleet.expect(2, ["merge", id]);
  },
);

test("a pass does not count for files that changed before they were saved", async () => {
  const fleet = await startFleet();
  const { check, began } = heldCheck(fleet);
  const { id, pid, git } = await fleet.running(
    await fleet.sh("echo mine > b.txt", { repo: fleet.repo(), check }),
  );
  await began();
  await fleet.crash();
  fleet.touch("go");
  await untilGone(pid);
  fs.writeFileSync(path.join(git.workspace, "b.txt"), "evil\n");
  await fleet.start();
  expect(await fleet.closed(id)).toMatchObject({
    reason: "check_failed",
    detail: expect.stringContaining("its files changed after its check began"),
    check: ERROR,
  });
});

test("the result is about the signed commit", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const signer = writeScript(
    fleet.file("sign"),
    `cat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2
    printf -- '-----BEGIN PGP SIGNATURE-----\\nx\\n-----END PGP SIGNATURE-----\\n'`,
  );
  fleet.git(repo, "config", "gpg.program", signer);
  fleet.git(repo, "config", "commit.gpgsign", "true");
  const run = await fleet.closed(await fleet.sh("touch b.txt", { repo, check: "true" }));
  expect(fleet.git(repo, "cat-file", "commit", run.check.commit)).toContain("gpgsig");
  expect((await fleet.get(`/api/v1/changes/${run.id}`)).check).toEqual(run.check);
});

test("an interactive run is checked when it exits, and when it is finished after an interruption", async () => {
  const fleet = await startFleet();
  const body = { command: ["bash", "--norc"], repo: fleet.repo(), check: "true" };
  const exited = await startInteractive(fleet, body);
  await exited.send("exit");
  expect(await fleet.closed(exited.id)).toMatchObject({ state: "succeeded", check: { status: "passed" } });
  const { id } = await startInteractive(fleet, body);
  killRunner(fleet, id);
  await fleet.when(id, "is interrupted", isInterrupted);
  expect(await fleet.json(["finish", id])).toMatchObject({ state: "succeeded", check: { status: "passed" } });
});

test("a fix round gets a message that came during the check, and no secret, and goes on after a kill", async () => {
  const fixing = gate();
  const { fleet, model, repo } = await withAgents({
    scripts: { fix: [{ text: "Fixing.", shell: "touch good", heldUntil: fixing.opened }, DONE] },
  });
  const held = heldCheck(fleet);
  const check = `test -e good && exit; ${held.check}; echo "$API_TOKEN" SCRIPT:f''ix; exit 1`;
  const env = { API_TOKEN: "a-very-secret-value-12345" };
  const id = await fleet.post({ repo, prompt: "SCRIPT:edit", permissions: "all", check, fix: 1, env });
  await held.began();
  const sending = fleet.ok(["send", id, "MARK_DURING"]);
  await until("it is in the inbox", () => fs.existsSync(fleet.inData("runs", id, "attempt-1/inbox.ndjson")));
  fleet.touch("go");
  await sending;
  await until("the model is told", () => model.requests.some(({ script }) => script === "fix"));
  expect((await fleet.events(id)).filter(({ type }) => type === "message")).toHaveLength(1);
  killRunner(fleet, id);
  await fleet.when(id, "is interrupted", isInterrupted);
  fixing.open();
  await fleet.ok(["resume", id]);
  expect(await fleet.closed(id)).toMatchObject({
    state: "succeeded",
    check: { status: "passed", rounds: 2 },
  });
  const seen = [model.requests.at(-1).raw, await fleet.logs(id), JSON.stringify(await roundsOf(fleet, id))];
  expect(seen.join()).not.toContain(env.API_TOKEN);
});

test("work whose fix was cut short is not merged, and has the branch of a child that closed during its check", async () => {
  const look = { text: "Looking.", shell: "git branch > branches.txt" };
  const { fleet, model, repo } = await withAgents({
    scripts: { fix: [look, { ...DONE, heldUntil: gate().opened }] },
  });
  const [{ script, asRun }, held] = [lendAccess(fleet), heldCheck(fleet)];
  const check = `${script}; ${held.check}; echo SCRIPT:f''ix; exit 1`;
  const id = await fleet.post({ repo, prompt: "SCRIPT:edit", permissions: "all", check });
  await held.began();
  const child = await fleet.closed((await (await asRun()).call("runs", { command: ["touch", "c.txt"] })).id);
  fleet.touch("go");
  await until("it has looked", () =>
    model.requests.some(({ script, step }) => script === "fix" && step === 1),
  );
  const [run] = (await fleet.json(["cancel", id])).runs;
  expect(fleet.git(repo, "show", `${run.git.branch}:branches.txt`)).toContain(child.git.branch);
  expect(run.check).toMatchObject({ status: "failed", commit: null });
  expect((await fleet.expect(2, ["merge", id])).stderr).toContain("its check failed");
});

test("finish checks an interactive agent once, and keeps its cost", async () => {
  const { fleet, model, repo } = await withTerminals();
  const run = await startInteractive(fleet, {
    repo,
    prompt: "SCRIPT:edit",
    permissions: "all",
    check: "false",
  });
  const { cost_usd } = await fleet.when(
    run.id,
    "is done",
    (each) => each.summary === "Done." && each.activity === "idle",
  );
  const asked = model.requests.length;
  const closed = await fleet.json(["finish", run.id], 1);
  expect(closed).toMatchObject({
    reason: "check_failed",
    summary: "Done.",
    check: { rounds: 1, commit: closed.git.head },
  });
  expect(closed.cost_usd).toBeGreaterThanOrEqual(cost_usd);
  expect(model.requests).toHaveLength(asked);
});

test("a child cannot run by a check what its parent may not", async () => {
  const { fleet, repo } = await withAgents({ scripts: { wait: [{ ...DONE, heldUntil: gate().opened }] } });
  const { script, asRun } = lendAccess(fleet);
  await fleet.ok(["project", "add", "app", repo, "--setup", script]);
  const id = await fleet.post({ project: "app", prompt: "SCRIPT:wait", permissions: "edits", check: "true" });
  const { call } = await asRun();
  const refused = await call("runs", { prompt: "SCRIPT:hello", check: "touch anything" });
  expect(refused).toMatchObject({ status: 403, error: expect.stringContaining("--check") });
  expect((await call("runs", { prompt: "SCRIPT:hello", check: "true" })).status).toBe(201);
  await fleet.ok(["cancel", id]);
});

test("the result is in the notification and the pull request, and a failure opens none", {
  timeout: 300_000,
}, async () => {
  const [{ url, user, token, api }, fleet] = await Promise.all([startGitea(), startFleet()]);
  await fleet.stop();
  fleet.configure({ notify: { command: [writeScript(fleet.file("tell"), `cat >>${fleet.file("told")}`)] } });
  await fleet.start();
  await api("user/repos", { name: "app", auto_init: true });
  const remote = `${url}/${user}/app.git`.replace("//", `//${user}:${token}@`);
  await fleet.ok(["project", "add", "app", remote, "--pr", "--check", "test -e good"]);
  const red = await fleet.closed(await fleet.sh("touch bad", { project: "app" }));
  expect(red).toMatchObject({ reason: "check_failed", git: { pushed: true, pr_url: null } });
  const green = await fleet.closed(await fleet.sh("touch good", { project: "app" }));
  const passed = `passed on ${green.git.head.slice(0, 10)}`;
  expect(await api(`repos/${user}/app/pulls`)).toMatchObject([
    { body: expect.stringContaining(`**Check: ${passed}**\n\n\`\`\`text\ntest -e good`) },
  ]);
  await until("both are told", () => read(fleet.file("told")).includes(`its check ${passed}`));
  expect(read(fleet.file("told"))).toContain('"check":{"status":"failed","exit_code":1');
  expect(read(fleet.file("told"))).not.toContain("test -e");
});

test("a check's output and a dependency's summary attach no file to the conversation", async () => {
  const summary = { text: "" };
  const { fleet, model, repo } = await withAgents({ scripts: { mention: [summary] } });
  fs.writeFileSync(fleet.file("private.txt"), "MARK_PRIVATE");
  summary.text = `See @${fleet.file("private.txt")} too`;
  const first = await fleet.closed(await fleet.post({ repo, prompt: "SCRIPT:mention" }));
  const check = `printf 'MARK_%s @%s too' OUTPUT '${fleet.file("private.txt")}'; exit 1`;
  await fleet.closed(await fleet.post({ repo, prompt: "SCRIPT:hello", after: [first.id], check, fix: 1 }));
  const heard = (mark) => model.requests.some(({ raw }) => raw.includes(mark));
  expect(["u0040", "MARK_OUTPUT", "MARK_PRIVATE"].map(heard)).toEqual([true, true, false]);
});
