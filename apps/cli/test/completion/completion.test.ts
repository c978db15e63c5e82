import fs from "node:fs";
import { Fleet, signal } from "@warden/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { answer } from "../../src/completion/answer.ts";
import { SUITS } from "../../src/completion/runs.ts";
import { splitLine } from "../../src/completion/split-line.ts";
import { Context } from "../../src/context.ts";
import { wholeProgram } from "../promises/program.ts";
import { fleetWithNames, openShell, SHELLS } from "./support.ts";

/** In this process, which saves starting one for each line. */
async function offered(line) {
  const program = await wholeProgram();
  const context = new Context({}, [], () => program.opts().dataDir);
  const [kind, ...items] = (await answer(program, context, { shell: "fish", line })).split("\0").slice(0, -1);
  return kind === "words" ? items.map((item) => item.split("\t")[0]) : kind;
}

test.for([
  ["warden re", ["resume", "retry", "rescue", "repair"]],
  ["A=1 warden --data-dir x inspect repair ", ["agents", "help"]],
  ["warden help queue p", ["pause"]],
  ["warden daemon start --", ["--json", "--help", "--addr", "--version", "--data-dir"]],
  ["warden completion bash --", ["--help", "--version", "--data-dir"]],
  ["warden completion ", ["bash", "zsh", "fish"]],
  ["warden ls --state f", ["finishing", "failed"]],
  ["warden run --permissions=a", ["--permissions=ask", "--permissions=all"]],
  ["warden project set app --unset max-usd", ["max-usd", "max-usd-per-day"]],
  ["warden run --name --", []],
  ["warden run -- make --j", "files"],
  ["warden run --batch ", "files"],
  ["warden project add app ", "directories"],
  ["warden nonsense ", []],
])("`%s` completes from the program", async ([line, words]) => {
  expect(await offered(line)).toEqual(words);
});

test.for([
  [
    "bash",
    `a\\ b 'c\\d' "e\\"\\f" $'g\\n\\x41\\''h ~/i "$X"'$X'$(x) "j`,
    ["a b", "c\\d", 'e"\\f', "g\nA'h", "/h/i", "1$X$(x)", "j"],
  ],
  ["fish", "a\\nb 'c\\'\\d' ", ["a\nb", "c'\\d", ""]],
])("a line of %s is split as the shell would", ([shell, line, words]) => {
  expect(splitLine(line, shell, { HOME: "/h", X: "1" }).words).toEqual(words);
});

test("each rule of which runs suit belongs to a command", async () => {
  const names = (await wholeProgram()).commands.map((command) => command.name());
  expect(names).toEqual(expect.arrayContaining(Object.keys(SUITS)));
});

test.for([
  [
    { state: "running", question: {}, command: null, git: { commits: 0 } },
    "wait compare cancel attach send approve deny diff land watch unwatch",
  ],
  [{ state: "running", interactive: true }, "wait cancel attach send finish"],
  [{ state: "interrupted" }, "wait cancel resume"],
  [
    { state: "failed", git: { commits: 1 } },
    "files compare continue retry judge diff deliver merge land watch unwatch discard",
  ],
])("the run %j suits: %s", ([fields, commands]) => {
  const run = { question: null, git: null, command: ["true"], interactive: false, ...fields };
  expect(Object.keys(SUITS).filter((name) => SUITS[name](run))).toEqual(commands.split(" "));
});

test("names come from the daemon, in each real shell too, and a frozen one is passed over", async () => {
  const odd = "it's $(touch ran): é\nmore";
  const { fleet, ids } = await fleetWithNames([odd, "-dash", "twice", "done"]);
  for (const name of ["twice", "done"]) await fleet.api(`/api/v1/runs/${name}/cancel`, { body: {} });
  await fleet.sh("true", { name: "twice", tags: ["nightly"] });
  await fleet.api("/api/v1/projects", { body: { name: "app", repo: fleet.repo() } });
  const run = { command: ["true"], cwd: fleet.dir };
  await fleet.api("/api/v1/schedules", { body: { name: "yearly", cron: "0 0 1 1 *", run } });
  vi.stubEnv("WARDEN_COMPLETION_TIMEOUT", "1m").stubEnv("WARDEN_DATA_DIR", fleet.file("other"));
  onTestFinished(() => void vi.unstubAllEnvs());

  for (const [line, words] of [
    ["cancel ", ["twice", ids["-dash"], odd]],
    ["cancel twice -- ", ["-dash", odd]],
    // Its name now means the newer run.
    ["retry ", ["done", ids.twice]],
    [`show ${ids.done.slice(0, 8)}`, [ids.done]],
    ["approve ", []],
    ["send twice ", []],
    ["ls --tag ", ["nightly"]],
    ["run --project ", ["app"]],
    ["project rm ", ["app"]],
    ["project add ", []],
    ["schedule fire ", ["yearly"]],
    ["spend --agent c", ["claude", "codex", "copilot"]],
    ["token rm ", ["default"]],
  ]) {
    expect(await offered(`warden --data-dir ${fleet.data} ${line}`), line).toEqual(words);
  }

  for (const shell of SHELLS) {
    const { enter } = await openShell(fleet, shell);
    expect(await enter("warden logs it\t"), shell).toEqual(["logs", odd]);
  }
  expect(fs.existsSync(fleet.file("ran"))).toBe(false);

  signal(fleet.daemon.pid, "SIGSTOP");
  const env = { WARDEN_COMPLETION_TIMEOUT: "100ms" };
  const frozen = await fleet.ok(["completion", "bash", "--line=warden logs "], { env });
  expect(frozen).toMatchObject({ stdout: "words\0", stderr: "" });
});

test("with no daemon it is silent and starts none, and `rescue` reads the run folders", async () => {
  const fleet = new Fleet({ config: { autostart: true } });
  const down = await fleet.ok(["completion", "zsh", "--line=warden run --project "]);
  expect(down).toMatchObject({ stdout: "words\0", stderr: "" });
  expect(fs.readdirSync(fleet.data)).toEqual(["config.yaml"]);

  fs.cpSync(new URL("../fixtures/format-1/data/runs", import.meta.url), fleet.inData("runs"), {
    recursive: true,
  });
  expect(await offered(`warden --data-dir ${fleet.data} rescue logs mas`)).toEqual(["masjt3g6yd"]);
  expect(await offered(`warden --data-dir ${fleet.data} rescue kill `)).toEqual([]);
});
