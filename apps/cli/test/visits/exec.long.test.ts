import fs from "node:fs";
import { inTerminal, until, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { testPrograms } from "../runtimes/boxed.ts";
import { withRepo } from "../work/support.ts";
import { visitSuite } from "./suite.ts";
import { awaiting, nothingIsHeld, stayIn } from "./support.ts";

visitSuite("local");
visitSuite("bwrap");

test("what is changed by hand waits for a follow-up, joins its work, and is kept aside if the two conflict", async () => {
  const { fleet, ran, followUp, show, keptOf, changed } = await withRepo();
  const run = await ran("echo work > b.txt");
  const { branch } = run.git;

  const first = await stayIn(fleet, run.id, "echo mine > mine.txt");
  const next = await fleet.json([
    "continue",
    run.id,
    "--",
    "sh",
    "-c",
    `echo next > c.txt; ${awaiting("go")}`,
  ]);
  await fleet.running(next.id);
  expect((await first.goOn()).stderr).toContain(`once run ${next.id} has ended`);
  // The earlier run's name leads to the open one.
  await fleet.ok(["exec", run.id, "--", "touch", "go"]);
  await nothingIsHeld(fleet);
  expect(changed(run)).toEqual(["b.txt", "c.txt", "mine.txt"]);
  expect(keptOf(run)).toEqual([]);

  const second = await stayIn(fleet, run.id, "echo mine > b.txt");
  await followUp(run, "echo theirs > b.txt");
  const { stderr } = await second.goOn();
  const [kept] = keptOf(next);
  expect(stderr).toContain(`has changed b.txt meanwhile; it is kept at ${kept}`);
  expect([show(`${branch}:b.txt`), show(`${kept}:b.txt`)]).toEqual(["theirs", "mine"]);
  expect((await fleet.show(next.id)).warnings.join()).toContain(kept);
});

test("a pass outlasts a server's ignored files and an exec that comes during the check, but not an edit", async () => {
  const { fleet, start, changed } = await withRepo({ ".gitignore": "cache/\n*.log\n" });
  const work = `mkdir cache; touch cache/old work.txt; ${awaiting("go")}`;
  const check = `touch ${fleet.file("began")}; ${awaiting(fleet.file("end"))}`;
  async function whileChecked(script) {
    const { id } = await fleet.running(await start(work, { check }));
    const visit = await stayIn(fleet, id, script);
    await fleet.ok(["exec", id, "--", "touch", "go"]);
    await until("its check has begun", () => fs.existsSync(fleet.file("began")));
    fs.rmSync(fleet.file("began"));
    expect((await visit.goOn()).code).toBe(0);
    return id;
  }

  const served = await whileChecked("mv cache/old cache/new; echo GET > server.log");
  await fleet.when(served, "shows its check", ({ detail }) => detail?.includes("its check"));
  const late = fleet.spawn(["exec", served, "--", "touch", "late.txt"]);
  await until("it waits", () => late.stderr.includes("waiting for its check to end"));
  fleet.touch("end");
  expect((await late.done).code).toBe(0);
  await nothingIsHeld(fleet);
  const run = await fleet.closed(served);
  expect(run).toMatchObject({ state: "succeeded", check: { status: "passed" } });
  expect(changed(run)).toEqual(["late.txt", "work.txt"]);

  for (const edit of ["echo unchecked > work.txt", "rm work.txt"]) {
    const id = await whileChecked(edit);
    fleet.touch("end");
    expect((await fleet.closed(id)).detail).toContain("its files changed after its check began");
  }
});

test("open runs have ports of their own through a reboot, and exec says why it cannot work", async () => {
  const { fleet, start } = await withRepo();
  const script = 'echo "$WARDEN_PORT"; sleep 600';
  const ids = [await start(script), await start(script)];
  const ports = [(await fleet.running(ids[0])).port, (await fleet.running(ids[1])).port];
  expect(Math.abs(ports[0] - ports[1])).toBeGreaterThanOrEqual(10);
  expect((await fleet.ok(["show", ids[0]])).stdout).toContain(`${ports[0]} to ${ports[0] + 9}`);
  await until("it has printed", () => fleet.logs(ids[0]));
  await fleet.reboot();
  await fleet.when(ids[0], "is interrupted", ({ state }) => state === "interrupted");
  expect((await fleet.ok(["exec", ids[0], "--", "printenv", "WARDEN_PORT"])).stdout).toBe(`${ports[0]}\n`);
  await fleet.ok(["resume", ids[0]]);
  await until("it has the same port", async () => (await fleet.logs(ids[0])) === `${ports[0]}\n`.repeat(2));

  const refusal = async (id, env) => {
    const { code, stderr } = await fleet.spawn(["exec", id, "--", "true"], { env }).done;
    expect(code).not.toBe(0);
    return stderr;
  };
  const bare = (await fleet.closed(await fleet.sh("true"))).id;
  expect(await refusal(bare)).toContain("had no workspace");
  await fleet.ok(["queue", "pause"]);
  expect(await refusal(await start("true"))).toContain("it has not started");
  const { token } = await fleet.json(["token", "add", "viewer", "--read-only"]);
  expect(await refusal(ids[0], { WARDEN_URL: fleet.daemon.url, WARDEN_TOKEN: token })).toContain("read-only");
});

test("an editor that returns at once keeps its workspace, which has none of a sandbox's git config", async () => {
  const { fleet, ran, start, show } = await withRepo();
  const { id, git } = await ran("git config core.pager planted; echo work > b.txt", { runtime: "bwrap" });
  const env = { VISUAL: `sh -c 'git config core.pager; echo "[$0] [$1]"; pwd' "two words"`, EDITOR: "false" };
  const terminal = inTerminal(fleet, ["edit", id], { env, width: 200 });
  await terminal.shows(/written in a sandbox[\s\S]*Enter opens it/);
  terminal.type("Enter");
  const screen = await terminal.shows(/until you open it again/);
  expect(screen).toContain("[two words] [.]");
  expect(screen).not.toContain("planted");

  await fleet.crash();
  await fleet.start();
  fs.writeFileSync(`${/^\/.*workspaces\/\w+$/m.exec(screen)[0]}/b.txt`, "edited\n");
  terminal.type("Enter");
  await terminal.shows(/saved what you changed[\s\S]*exit 0/);
  expect(show(`${git.branch}:b.txt`)).toBe("edited");
  await nothingIsHeld(fleet);

  const waiting = inTerminal(fleet, ["edit", id], { env: { VISUAL: "sh -c 'echo again > b.txt' --wait" } });
  await waiting.shows(/Enter opens it/);
  waiting.type("Enter");
  await waiting.shows(/saved what you changed[\s\S]*exit 0/);
  expect(show(`${git.branch}:b.txt`)).toBe("again");

  const open = await fleet.running(await start("sleep 600", { runtime: "bwrap" }));
  const refused = inTerminal(fleet, ["edit", open.id], { env, width: 200 });
  await refused.shows(/is at work in a sandbox/);
});

test("no key enters an agent's sandbox with exec, and its conversation is kept though a visit outlasts it", async () => {
  const step = { text: "Waiting.", shell: awaiting("go") };
  const { fleet, model, repo } = await withAgents({
    config: { runtime: "bwrap", sandbox: { read_only: testPrograms() } },
    scripts: { hold: [step, { text: "Done." }] },
  });
  const key = "sk-ant-api03-given-with-env-0123456789";
  const id = await fleet.post({ repo, prompt: "SCRIPT:hold MARK_FIRST", env: { ANTHROPIC_API_KEY: key } });
  await fleet.running(id);
  const staying = await stayIn(fleet, id, 'env; grep -r "" "$HOME" /warden/gateway');
  await fleet.ok(["exec", id, "--", "touch", "go"]);
  expect((await fleet.closed(id)).state).toBe("succeeded");
  const { stdout } = await staying.goOn();
  expect(stdout).toContain("MARK_FIRST");
  for (const secret of [key, fleet.env.ANTHROPIC_API_KEY]) expect(stdout).not.toContain(secret);

  await fleet.closed((await fleet.json(["continue", id, "SCRIPT:hello"])).id);
  expect(model.requests.at(-1).userTexts.join()).toMatch(/MARK_FIRST.*SCRIPT:hello/s);
  await nothingIsHeld(fleet);
});
