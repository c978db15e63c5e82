import fs from "node:fs";
import net from "node:net";
import { Fleet, fingerprint, processesUnder, startFleet, writeScript } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

const TOO_DEEP = "this is nested deeper than the limit of 100 levels";

async function refusal(fleet, args, options, code = 2) {
  const result = await fleet.expect(code, args, options);
  expect(result.stdout).toBe("");
  // On a busy machine, a start takes long enough to report its progress first.
  const stderr = result.stderr.replace(/^(.+ \(\d+s\)\n)+/, "");
  expect(stderr).toMatch(/^warden: .+\nnext step: .+\n$/);
  return stderr.split("\n")[0].replace("warden: ", "").replaceAll(fleet.dir, "DIR");
}

test("a dispatch that cannot work is refused, and leaves nothing", async () => {
  const fleet = await startFleet();
  fleet.touch("plain");
  fleet.git(fleet.dir, "init", "empty");
  fleet.repo();
  const cases = [
    [["--", "no-such-program"], 'the program "no-such-program" is not on PATH'],
    [["--", "./plain"], 'the program "./plain" is not executable'],
    [["--cwd", "nowhere", "--", "true"], "DIR/nowhere does not exist"],
    [["--repo", "home", "--", "true"], "DIR/home is not a git repository"],
    [["--repo", "empty", "--", "true"], "the repository DIR/empty has no commit yet"],
    [["--repo", "repo", "--base", "nope", "--", "true"], '"nope" names no commit in DIR/repo'],
    [
      ["--env", "PATH=/nowhere", "fix it"],
      'the agent "claude" needs the program "claude", which is not on PATH',
    ],
    [["--agent", "cluade", "fix it"], 'no agent is named "cluade"; the closest is "claude"'],
    [["make", "test"], "a prompt is one argument, and this is 2"],
    [[" "], "the prompt is empty"],
    [[], "there is nothing to run"],
    [["--timeout", "soon", "--", "true"], expect.stringContaining("Give a duration such as")],
    [["--wiat", "--", "true"], "unknown option '--wiat' (Did you mean --wait?)"],
    [["--batch", "none.jsonl"], "cannot read none.jsonl: there is no such file"],
  ];
  for (const [args, what] of cases) expect(await refusal(fleet, ["run", ...args])).toEqual(what);
  expect(await refusal(fleet, ["--data-dir", "", "run", "--", "true"])).toContain("Give a path");
  expect(await refusal(fleet, ["queue", "puase"])).toBe("unknown command 'puase' (Did you mean pause?)");
  expect(await refusal(fleet, ["help", "schedule", "new"])).toBe("unknown command 'new'");
  expect(await refusal(fleet, ["cancel", "--tag", "a", "--tag", "b"])).toContain("only once");
  expect(await refusal(fleet, ["daemon", "strat"])).toBe("unknown command 'strat' (Did you mean start?)");
  const inShell = (script) => ({ prefix: ["sh", "-c", `bad=$(printf 'caf\\351'); ${script}`, "sh"] });
  expect(await refusal(fleet, ["run", "--", "echo"], inShell('exec "$@" "$bad"'))).toMatch(
    /^argument 4 is not UTF-8/,
  );
  expect(await refusal(fleet, ["run", "--", "true"], inShell('WORD=$bad exec "$@"'))).toMatch(
    /^the variable WORD is not UTF-8/,
  );
  expect((await fleet.get("/api/v1/runs")).total).toBe(0);
  expect(fs.readdirSync(fleet.inData("environments"))).toEqual([]);
  const { command } = await fleet.json(["run", "--", "echo", "\ufffd"], 0, { env: { WORD: "\ufffd" } });
  expect(command).toEqual(["echo", "\ufffd"]);
});

test("a program that goes missing while its run is queued fails that run", async () => {
  const fleet = await startFleet();
  await fleet.ok(["queue", "pause"]);
  const id = await fleet.post({ command: [writeScript(fleet.file("job"), "true")] });
  fs.rmSync(fleet.file("job"));
  await fleet.ok(["queue", "resume"]);
  const run = await fleet.closed(id);
  expect(run).toMatchObject({ state: "failed", reason: "spawn_failed", started_at: null });
  expect(run.detail).toContain("does not exist");
});

test("a batch is taken as editors save it, and one bad line is named and stops them all", async () => {
  const fleet = await startFleet();
  const good = '{"command": ["echo", "é"]}';
  const badLines = [
    ["{oops", "this is not valid JSON"],
    ["[".repeat(2_000_000), TOO_DEEP],
    [`{"command": ${"[".repeat(1_000_000)}${"]".repeat(1_000_000)}}`, TOO_DEEP],
    ['{"command": ["true"], "nmae": null}', '"nmae" is not a known key; the closest is "name"'],
    ['["true"]', "this is not a JSON object"],
    ['{"command": ["true"], "nmae": "x"}', '"nmae" is not a known key; the closest is "name"'],
    ['{"command": ["no-such-program"]}', 'the program "no-such-program" is not on PATH'],
  ];
  for (const [line, what] of badLines) {
    const input = `${good}\n\n${line}\n${good}\n`;
    expect(await refusal(fleet, ["run", "--batch", "-"], { input })).toBe(`standard input, line 3: ${what}`);
  }
  for (const input of [Buffer.from(good, "latin1"), Buffer.from(`\ufeff${good}`, "utf16le")]) {
    expect(await refusal(fleet, ["run", "--batch", "-"], { input })).toBe("standard input is not UTF-8 text");
  }
  expect((await fleet.get("/api/v1/runs")).total).toBe(0);

  const input = `\ufeff${good}\r\n\r\n \t\r\n${good}`;
  const { runs } = await fleet.json(["run", "--batch", "-", "--tag", "all", "--wait"], 0, { input });
  expect(runs).toMatchObject(
    [1, 2].map(() => ({ command: ["echo", "é"], tags: ["all"], state: "succeeded" })),
  );

  const loose = {
    command: ["echo", "7", `"${"[".repeat(200)}`],
    name: null,
    timeout: null,
    keep_alive: "true",
    max_restarts: "2",
  };
  const options = { input: JSON.stringify(loose) };
  expect((await fleet.json(["run", "--batch", "-", "--timeout", "1m"], 0, options)).runs).toMatchObject([
    { command: loose.command, name: null, timeout_ms: 60_000, keep_alive: true },
  ]);
});

test("a daemon that cannot start says why, and leaves no process", async () => {
  const fleet = new Fleet();
  const server = net.createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const addr = `127.0.0.1:${server.address().port}`;
  const cases = [
    [`addr: ${addr}`, `cannot listen on ${addr}: that port is in use`],
    [
      "max_concurent: 2",
      'DIR/data/config.yaml: "max_concurent" is not a known key; the closest is "max_concurrent"',
    ],
    ["tmux: {timeout: soon}", expect.stringContaining('"tmux.timeout" must be a duration')],
    ["max_concurrent: 0", 'DIR/data/config.yaml: "max_concurrent" must be at least 1'],
    ["addr: [", expect.stringContaining("is not valid YAML")],
  ];
  for (const [config, what] of cases) {
    fs.writeFileSync(fleet.inData("config.yaml"), config);
    expect(await refusal(fleet, ["daemon", "start"])).toEqual(what);
  }
  expect(processesUnder(fleet.dir)).toEqual([]);
  expect(fs.existsSync(fleet.inData("agents-db"))).toBe(false);
});

test("with no tmux a dispatch is refused with the way to get it, and works once it is there", async () => {
  const fleet = new Fleet({ config: { tmux: { binary: "late-tmux" } } });
  expect((await fleet.ok(["daemon", "start"])).stderr).toContain("apt-get install tmux");
  expect(await refusal(fleet, ["run", "--", "true"], {}, 1)).toBe(
    'warden needs tmux, and "late-tmux" is not on PATH',
  );
  writeScript(fleet.file("bin", "late-tmux"), 'exec tmux "$@"');
  await fleet.ok(["run", "--wait", "--", "true"]);
});

test("a store in a newer format is refused untouched", async () => {
  const fleet = await startFleet();
  await fleet.closed(await fleet.sh("true"));
  await fleet.stop();
  const manifest = fleet.inData("agents-db", "store.json");
  fs.writeFileSync(manifest, fs.readFileSync(manifest, "utf8").replace('"format":1', '"format":2'));
  const before = fingerprint(fleet.inData("agents-db"));
  expect(await refusal(fleet, ["daemon", "start"])).toContain("format 2");
  expect(fingerprint(fleet.inData("agents-db"))).toEqual(before);
});
