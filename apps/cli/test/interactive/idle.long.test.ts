import fs from "node:fs";
import path from "node:path";
import { allowsOnChange } from "@warden/presentation";
import {
  awaitFile,
  lines,
  read,
  startInteractive,
  until,
  withTerminals,
  writeScript,
} from "@warden/test-kit";
import { expect, test } from "vitest";
import { connect } from "../commands/mcp-client.ts";

const turn = (shell) => [{ text: "Running it.", shell }, { text: "Done." }];
const scripts = {
  one: turn("echo one > a.txt"),
  two: turn(`${awaitFile("go")}; rm go; echo two > a.txt; git commit -qam Two; echo new > b.txt`),
};

async function idleAgent(body = {}) {
  const notify = { command: ["sh", "-c", 'cat >> "$HOME/told"'], events: ["run_idle"] };
  const config = { notify, web: { origins: ["https://warden.example.com"] } };
  const { fleet, repo } = await withTerminals({ scripts, config });
  const run = await startInteractive(fleet, { repo, permissions: "all", prompt: "SCRIPT:one", ...body });
  const { runs } = await fleet.json(["wait", run.id, "--idle"]);
  const { workspace, branch } = runs[0].git;
  return {
    ...{ fleet, repo, run, workspace, branch },
    change: () => fleet.get(`/api/v1/changes/${run.id}`),
    write: (name, text) => fs.writeFileSync(path.join(workspace, name), text),
    told: () => lines(read(`${fleet.home}/told`)).map((line) => JSON.parse(line)),
  };
}

test.each([
  ["bwrap", []],
  ["local", ["--squash"]],
])(
  "an idle agent's work is merged turn by turn, and the rest when it is finished: %s %s",
  async (runtime, how) => {
    const { fleet, repo, run, workspace, change, write, told } = await idleAgent({ runtime, name: "fix" });
    const { id } = run;
    const merged = (name) => read(path.join(repo, name));
    await until("it is told", () => told().length === 1);
    expect(told()[0]).toMatchObject({
      event: "run_idle",
      url: `https://warden.example.com/runs/${id}`,
      text: expect.stringMatching(/has ended its turn, and waits for you: 1 file \+1 -1; \$0\.\d+ https:/),
    });
    expect(await (await fleet.api("/metrics")).text()).toContain("warden_runs_needing_you 1\n");
    const { call } = await connect(fleet);
    expect(await call("wait_for_run", { id, timeout: "1h" })).toMatchObject({
      activity: "idle",
      timed_out: false,
    });
    expect((await fleet.ok(["changes", "--since", "1h"])).stdout).toMatch(
      /Waiting for you\n.* fix .*warden merge/s,
    );

    // What is merged is what was shown, or else it is refused.
    const shown = await change();
    expect(["merge", "land", "discard"].filter((action) => allowsOnChange(action, shown))).toEqual(["merge"]);
    expect((await fleet.json(["diff", id])).head).toBe(shown.head);
    write("late.txt", "late\n");
    expect((await fleet.expect(2, ["merge", id, "--head", shown.head])).stderr).toContain("has moved on");
    await fleet.ok(["merge", id, "--head", (await fleet.json(["diff", id])).head, ...how]);
    expect([merged("a.txt"), merged("late.txt")]).toEqual(["one\n", "late\n"]);
    expect(fleet.git(workspace, "status", "--porcelain")).toMatch(/M a\.txt\n\?\? late\.txt/);
    expect(allowsOnChange("merge", await change())).toBe(false);

    expect(await run.send("SCRIPT:two")).toBe("delivered");
    expect((await fleet.expect(2, ["merge", id])).stderr).toContain(`warden wait ${id} --idle`);
    write("go", "");
    await fleet.ok(["wait", id, "--idle"]);
    expect((await change()).stat).toEqual({ files: 2, added: 2, deleted: 1 });
    await fleet.ok(["merge", id, ...how]);
    expect([merged("a.txt"), merged("b.txt")]).toEqual(["two\n", "new\n"]);
    await until("the second turn is told", () => told().length === 2);

    // This takes back what was merged, and so leaves the workspace's own history with nothing to show for it.
    await fleet.crash();
    await fleet.start();
    fs.rmSync(path.join(workspace, "late.txt"));
    write("a.txt", "three\n");
    expect(await fleet.json(["finish", id])).toMatchObject({ state: "succeeded", warnings: [] });
    expect((await change()).state).toBe("ready");
    await fleet.ok(["merge", id, ...how]);
    expect([merged("a.txt"), fs.existsSync(path.join(repo, "late.txt"))]).toEqual(["three\n", false]);
    expect((await change()).state).toBe("merged");
    expect(fleet.git(repo, "for-each-ref", "refs/warden/kept")).toBe("");
    // A daemon that is killed while it sends a notification sends that one again, with the same id.
    expect(new Set(told().map(({ id }) => id)).size).toBe(2);
  },
);

test("an idle agent's work is pushed past the user's hooks, and a turn that nobody took leaves no commit", async () => {
  const { fleet, repo, run, workspace, branch, change, write } = await idleAgent();
  const remote = fleet.file("remote.git");
  fleet.git(fleet.dir, "clone", "--bare", repo, remote);
  fleet.git(repo, "remote", "add", "origin", remote);
  const hooks = fleet.file("hooks");
  writeScript(`${hooks}/pre-commit`, "touch hooked; ! git diff --cached | grep FORBIDDEN");
  for (const dir of [repo, workspace]) fleet.git(dir, "config", "core.hooksPath", hooks);
  const pushed = (...words) => fleet.git(remote, ...words).trim();

  write("b.txt", "fine\n");
  await fleet.ok(["diff", run.id]);
  write("b.txt", "better\n");
  expect((await fleet.ok(["deliver", run.id])).stdout).toContain("(1 commit, pushed)");
  const first = pushed("rev-parse", branch);
  expect(pushed("show", `${branch}:b.txt`)).toBe("better");
  expect(fs.existsSync(path.join(workspace, "hooked"))).toBe(false);
  expect(allowsOnChange("deliver", await change())).toBe(false);

  write("b.txt", "FORBIDDEN\n");
  expect((await fleet.expect(2, ["deliver", run.id])).stderr).toContain("your pre-commit hook refuses it");
  write("b.txt", "best\n");
  expect((await fleet.json(["finish", run.id])).git).toMatchObject({ commits: 2, pushed: false });
  await fleet.ok(["deliver", run.id]);
  expect([pushed("rev-parse", `${branch}^`), pushed("show", `${branch}:b.txt`)]).toEqual([first, "best"]);
  expect(pushed("log", "-p", branch)).not.toMatch(/FORBIDDEN|fine/);
});
