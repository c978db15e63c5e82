import { randomBytes } from "node:crypto";
import fs from "node:fs";
import {
  awaitFile,
  Fleet,
  filesIn,
  isAlive,
  lines,
  processesUnder,
  read,
  startFleet,
  until,
} from "@warden/test-kit";
import { expect, test } from "vitest";

test("the first run starts the daemon, and nothing else does", async () => {
  const fleet = new Fleet({ config: { autostart: true } });
  await fleet.expect(3, ["ls"]);
  const runs = await Promise.all(
    ["a", "b", "c"].map((word) => fleet.ok(["run", "--follow", "--", "echo", word])),
  );
  expect(runs.map(({ stdout }) => stdout)).toEqual(["a\n", "b\n", "c\n"]);
  await fleet.stop();
  expect(processesUnder(fleet.dir)).toEqual([]);

  fleet.configure({ autostart: false });
  expect((await fleet.expect(3, ["run", "--", "true"])).stderr).toBe(
    `warden: no daemon is running for ${fleet.data}\nnext step: start it with \`warden daemon start\`\n`,
  );
});

test("a daemon that a run starts gives other runs only what a service would carry", async () => {
  const fleet = new Fleet({ config: { autostart: true } });
  const written = `# GITHUB_TOKEN="kept out"\nADDED="by \\"hand\\" \\$1"\nOPENAI_API_KEY=of-the-file\n`;
  fs.writeFileSync(fleet.inData("service.env"), written);
  const carried = { ANTHROPIC_API_KEY: "dummy", OPENAI_API_KEY: "dummy", GITHUB_TOKEN: "dummy" };
  const env = { ...carried, AWS_SECRET_ACCESS_KEY: "of-one-shell", VIRTUAL_ENV: "/of-one-shell" };
  expect((await fleet.ok(["run", "--follow", "--", "env"], { env })).stdout).toContain("of-one-shell");
  fleet.daemon = await fleet.json(["daemon", "status"]);

  await fleet.ok(["schedule", "add", "yearly", "--cron", "0 0 1 1 *", "--", "env"], { env });
  const scheduled = await (await fleet.api("/api/v1/schedules/yearly/fire", { body: {} })).json();
  for (const id of [scheduled.id, await fleet.sh("env")]) {
    await fleet.closed(id);
    const output = await fleet.logs(id);
    expect(output).not.toMatch(/of-one-shell|GITHUB_TOKEN/);
    expect(output.split("\n")).toEqual(
      expect.arrayContaining([
        `HOME=${fleet.home}`,
        "LANG=C.UTF-8",
        "ANTHROPIC_API_KEY=dummy",
        "OPENAI_API_KEY=of-the-file",
        'ADDED=by "hand" $1',
      ]),
    );
  }
  expect(read(fleet.inData("service.env"))).toBe(written);
});

test("a command's exact bytes and exit code are kept, and its pane goes", async () => {
  const fleet = await startFleet();
  const bytes = randomBytes(3_000_000);
  fs.writeFileSync(fleet.file("bytes"), bytes);
  const run = await fleet.closed(await fleet.sh("cat bytes; sleep 0.05; exit 3"));
  expect(run).toMatchObject({ state: "failed", reason: "exit_code", exit_code: 3, cost_usd: null });
  expect((await fleet.ok(["logs", run.id])).bytes.equals(bytes)).toBe(true);
  await until("its pane is gone", async () => (await fleet.panes()).length === 0);
  expect(isAlive(run.pid)).toBe(false);

  const killed = await fleet.closed(await fleet.sh("echo mine; kill -KILL $$"));
  expect(killed).toMatchObject({ exit_code: 137, detail: "exited with code 137 (as after SIGKILL)" });
  expect(await fleet.logs(killed.id)).toBe("mine\n");
});

test("a write to /dev/stderr empties no log, and a child that holds the output open holds up no run", async () => {
  const fleet = await startFleet();
  const script =
    "echo 1; echo 2 >/dev/stderr; echo 3 | tee /dev/stdout; sleep 300 & setsid sleep 300 & echo 4";
  const runs = await fleet.batch(
    [{}, { timeout: "1h" }].map((body) => ({ command: ["sh", "-c", script], ...body })),
  );
  for (const { id } of runs) {
    expect((await fleet.closed(id)).state).toBe("succeeded");
    expect(await fleet.logs(id)).toBe("1\n2\n3\n3\n4\n");
    await fleet.ok(["wait", id, "--timeout", "0"]);
  }
});

test("arguments and paths stay text, even in a data directory too long for a socket", async () => {
  const nasty = `it's "$HOME" #(touch formatted) ; ~ \\ é\n`;
  const fleet = await startFleet({ dataName: `${nasty}${"x".repeat(100)}` });
  const cwd = fleet.file(`dir ${nasty}`);
  fs.mkdirSync(cwd);
  const args = [nasty, ";", "a;", "", "--json", "$(touch ran)", "y".repeat(100_000)];
  const script = 'pwd; printf "<%s>" "$@"';
  const { stdout } = await fleet.ok(["run", "-f", "--cwd", cwd, "--", "sh", "-c", script, "sh", ...args]);
  expect(stdout).toBe(`${cwd}\n${args.map((arg) => `<${arg}>`).join("")}`);

  const { socket } = (await fleet.health()).tmux;
  await fleet.stop();
  expect(fs.existsSync(socket.replace("/tmux.sock", ""))).toBe(false);
});

test("each run sees its own environment, whole, and it is never stored", async () => {
  const fleet = new Fleet();
  await fleet.start({ FOO: "old", CLAUDECODE: "1" });
  async function environmentOf(env, ...options) {
    const { stdout } = await fleet.ok(["run", "-f", ...options, "--", "env", "-0"], { env });
    const pairs = stdout
      .split("\0")
      .filter(Boolean)
      .map((pair) => pair.split(/=(.*)/s, 2));
    const { WARDEN_MARK, WARDEN_RUN_ID, WARDEN_PORT, WARDEN_URL, WARDEN_TOKEN, SHLVL, _, ...rest } =
      Object.fromEntries(pairs);
    return rest;
  }
  const plain = { ...fleet.env, PWD: fleet.dir };
  const kept = { FOO: "s3cr3t 'new'\n$x", CLAUDE_CODE_MAX_RETRIES: "2", TMUX_TMPDIR: "/t", dir: "mine" };
  const markers = { CLAUDECODE: "1", TMUX: "/s,1,0", TMUX_PANE: "%1", WARDEN_STORE_URL: "" };

  expect(await environmentOf({ ...kept, ...markers })).toEqual({ ...plain, ...kept });
  expect(await environmentOf({})).toEqual(plain);
  expect(await environmentOf({ "a-b": "1", OPTIND: "x" }, "--env", "B=c=d")).toEqual({
    ...plain,
    "a-b": "1",
    OPTIND: "x",
    B: "c=d",
  });
  expect(await fleet.logs((await fleet.closed(await fleet.sh('echo "$FOO <$CLAUDECODE>"'))).id)).toBe(
    "old <>\n",
  );

  await fleet.ok(["run", "--wait", "--", "true"], { env: { SECRET: "never-printed" } });
  await fleet.stop();
  expect(filesIn(fleet.data).filter((file) => read(file).includes("never-printed"))).toEqual([]);
  expect(filesIn(fleet.data).filter((file) => fs.statSync(file).mode & 0o077)).toEqual([]);
});

test("a run makes files with its caller's umask", async () => {
  const fleet = await startFleet();
  const prefix = ["sh", "-c", 'umask 027; exec "$@"', "sh"];
  for (const options of [[], ["--timeout", "1h"]]) {
    expect((await fleet.ok(["run", "-f", ...options, "--", "sh", "-c", "umask"], { prefix })).stdout).toBe(
      "0027\n",
    );
  }
});

test("any text is a name, with a valid branch of its own", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo("my repo");
  const names = ["api.v2", "api_v2", "a:b", "-x", "a/b?c#%2f", ".."];
  const runs = await fleet.batch(
    names.map((name) => ({ name, repo, command: ["sh", "-c", 'echo "$0" > a.txt', name] })),
  );
  await fleet.ok(["wait", "--", ...names]);
  for (const [index, name] of names.entries()) {
    const { id, git } = await fleet.json(["show", "--", name]);
    expect(id).toBe(runs[index].id);
    expect(fleet.git(repo, "show", `${git.branch}:a.txt`)).toBe(name);
  }
  expect(fleet.git(repo, "status", "--porcelain")).toBe("");
  expect(lines(fleet.git(repo, "worktree", "list"))).toHaveLength(1);
});

test("a name is never a prefix, and is free again when its run closes", async () => {
  const fleet = await startFleet();
  const other = await fleet.running(await fleet.sh("sleep 300", { name: "fix-2" }));
  const first = await fleet.closed(await fleet.sh("true", { name: "fix" }));
  expect((await fleet.expect(2, ["cancel", "fix"])).stderr).toContain(
    "has succeeded: there is nothing to cancel",
  );
  expect((await fleet.expect(2, ["cancel", "fix-2", "fix-3"])).stderr).toBe(
    'warden: no run is named "fix-3"; the closest is "fix-2"\nnext step: list the runs with `warden ls --all`\n',
  );
  expect(await fleet.show("fix-2")).toMatchObject({ state: "running", pid: other.pid });

  const second = await fleet.sh("sleep 300", { name: "fix" });
  expect((await fleet.show("fix")).id).toBe(second);
  expect((await fleet.show(first.id.slice(0, 7))).id).toBe(first.id);
  const racers = [1, 2].map(() =>
    fleet.api("/api/v1/runs", { body: { name: "one", command: ["sleep", "300"] } }),
  );
  expect((await Promise.all(racers)).map(({ status }) => status).sort()).toEqual([201, 409]);
});

const STUBBORN = `trap '' TERM HUP
  setsid sh -c 'echo $$ >> pids; exec sleep 300' &
  (setsid env -i sh -c 'echo $$ >> pids; exec sleep 300' >/dev/null 2>&1 &)
  until [ "$(wc -l < pids)" = 2 ]; do sleep 0.05; done; echo $$ >> pids`;

async function pidsOf(fleet) {
  await until("it has its children", () => lines(read(fleet.file("pids"))).length === 3);
  return lines(read(fleet.file("pids"))).map(Number);
}

test("a cancel ends every process, however it hides, and frees the slot", async () => {
  const fleet = await startFleet({ config: { max_concurrent: 1 } });
  const stubborn = await fleet.running(await fleet.sh(`${STUBBORN}; sleep 300`));
  const pids = await pidsOf(fleet);
  const next = await fleet.sh("true");
  expect(await fleet.show(next)).toMatchObject({ state: "queued", waiting_for: "slot" });

  const { runs } = await fleet.json(["cancel", stubborn.id, "--grace", "200ms"]);
  expect([stubborn.pid, ...pids].filter(isAlive)).toEqual([]);
  expect(runs).toMatchObject([{ state: "cancelled", reason: "operator", exit_code: 137 }]);
  expect((await fleet.closed(next)).state).toBe("succeeded");
});

test("a run that ends by itself, or by its timeout, leaves no process", async () => {
  const fleet = await startFleet();
  expect((await fleet.closed(await fleet.sh(STUBBORN))).state).toBe("succeeded");
  expect((await pidsOf(fleet)).filter(isAlive)).toEqual([]);

  const late = await fleet.json(["run", "--wait", "--timeout", "200ms", "--", "sleep", "300"], 1);
  expect(late).toMatchObject({ state: "failed", reason: "timed_out" });
  expect(isAlive(late.pid)).toBe(false);
});

test.each([[{}], [{ timeout: "1h" }]])(
  "a child has the grace time to tidy up, though its parent ends at once (%j)",
  async (body) => {
    const fleet = await startFleet();
    const child = `trap 'touch asked; ${awaitFile("go").replaceAll("'", "")}; echo tidy; exit' TERM; touch ready; sleep 300 & wait`;
    const id = await fleet.post({
      command: ["sh", "-c", 'echo $$ >parent; sh -c "$0" & wait', child],
      ...body,
    });
    await until("it is ready", () => fs.existsSync(fleet.file("ready")));
    const cancel = fleet.spawn(["cancel", id, "--grace", "5m"]);
    await until("its parent has ended", () => !isAlive(Number(read(fleet.file("parent")))));
    fleet.touch("go");
    expect((await cancel.done).code).toBe(0);
    expect(await fleet.logs(id)).toBe("tidy\n");
  },
);

test("the queue keeps its order and its limit, and a pause outlives the daemon", async () => {
  const fleet = await startFleet({ config: { max_concurrent: 1 } });
  await fleet.ok(["queue", "pause"]);
  const job = (n) => ({
    tags: [n === 2 ? "doomed" : "kept"],
    command: ["sh", "-c", `mkdir busy && echo ${n} >> order && rmdir busy`],
  });
  const runs = await fleet.batch([0, 1, 2, 3, 4].map(job));
  await fleet.crash();
  await fleet.start();
  expect(await fleet.show(runs[0].id)).toMatchObject({ state: "queued", waiting_for: "paused" });
  expect((await fleet.expect(124, ["wait", "--all", "--timeout", "100ms"])).stderr).toContain(
    "gave up after 100ms",
  );
  expect((await fleet.json(["cancel", "--tag", "doomed"])).runs).toMatchObject([
    { id: runs[2].id, started_at: null },
  ]);

  await fleet.ok(["queue", "resume"]);
  await fleet.ok(["wait", runs[4].id]);
  expect(read(fleet.file("order"))).toBe("0\n1\n3\n4\n");
  await fleet.ok(["wait", "--all"]);
  await fleet.expect(1, ["wait", runs[0].id, runs[2].id]);
});

test("a run in a repository starts where its caller stands, and is told what is left out", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  fs.mkdirSync(`${repo}/src`);
  fs.writeFileSync(`${repo}/a.txt`, "uncommitted\n");
  const run = (...options) =>
    fleet.ok(["run", "-f", "--repo", ".", ...options, "--", "sh", "-c", 'basename "$PWD"; cat ../a.txt'], {
      cwd: `${repo}/src`,
    });

  const without = await run();
  expect(without.stdout).toBe("src\noriginal\n");
  expect(without.stderr).toContain("--include-dirty carries them in");
  expect((await run("--include-dirty")).stdout).toBe("src\nuncommitted\n");
  expect(fleet.git(repo, "status", "--porcelain")).toBe("M a.txt");
});

test("work that cannot be saved stays in its workspace", async () => {
  const fleet = await startFleet();
  const run = await fleet.closed(await fleet.sh("echo work > new.txt; rm -r .git", { repo: fleet.repo() }));
  expect(run).toMatchObject({ state: "failed", reason: "delivery_failed" });
  expect(run.detail).toContain(`the work is kept in ${run.git.workspace}`);
  expect(read(`${run.git.workspace}/new.txt`)).toBe("work\n");
});
