import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { Fleet, inTerminal, lines, read, signal, startFleet, until, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";

const ask = (terminal, format) => terminal.tmux("display", "-p", format).trim();

function pidIn(terminal) {
  const shell = ask(terminal, "#{pane_pid}");
  return Number(read(`/proc/${shell}/task/${shell}/children`));
}

async function expectRestored(terminal, exit) {
  const screen = await terminal.shows(new RegExp(`\\[exit ${exit}\\]`));
  expect(screen).not.toContain("q quit");
  expect(ask(terminal, "#{alternate_on} #{cursor_flag} #{wrap_flag}")).toBe("0 1 1");
  const settings = execFileSync("stty", ["-a", "-F", ask(terminal, "#{pane_tty}")], { encoding: "utf8" });
  expect(settings.split(/\s+/)).toEqual(expect.arrayContaining(["icanon", "echo"]));
  return screen;
}

test("an operator starts, steers, approves, reviews, attaches to and cancels runs", async () => {
  const { fleet, model, repo } = await withAgents();
  const terminal = inTerminal(fleet, ["tui"], { env: { CI: "true" } });
  const { type, shows } = terminal;
  await shows(/No runs yet/);

  type("n", "SCRIPT:ask", "Tab", "asker", "Tab", "Tab", repo, "Enter");
  await shows(/1 needs you.*▸ \? asks +asker.*It asks.*asked\.txt/s);
  type("i", "MARK_STEER", "Enter");
  await shows(/queued: it is held.*y approve/s);
  type("a", "MARK_REMARK", "Enter");
  await shows(/\$0\.\d+ today.*▸ ◆ ready +asker.*asked\.txt.*\+yes/s);
  type("L");
  await shows(/✓ succeeded +asker.*Done\./s);
  for (const mark of ["MARK_STEER", "MARK_REMARK"]) expect(model.requests.at(-1).raw).toContain(mark);
  expect((await fleet.show("asker")).trigger).toBe("operator");
  type("d");
  await shows(/asked\.txt.*\+yes/s);

  type("n", "!PS1='seat$ ' bash --norc", "Tab", "seat", "Up", "Up", "Space", "Enter");
  await shows(/▸ \S running.* seat/);
  type("Enter");
  await shows(/seat\$.*Ctrl-Q leaves/s);
  type("echo typed$((1+1))", "Enter");
  await shows(/typed2/);
  type("C-q");
  await shows(/1 active.*typed2.*q quit/s);
  type("x");
  await shows(/Cancel seat\?/);
  type("y");
  await shows(/▸ ⊘ cancelled +seat/);
  type("q");
  await expectRestored(terminal, 0);
});

test("it outlives hostile output, a resize, a stopped daemon and a damaged store", async () => {
  const fleet = await startFleet();
  await fleet.closed(await fleet.sh("true"));
  const hostile = String.raw`printf '\033[2J\033[?1049l\033]2;owned\007\033(0\016漢字 survived\n'; sleep 300`;
  await fleet.sh(hostile, { name: "long-haul" });
  const terminal = inTerminal(fleet, ["tui"]);
  const { shows, type } = terminal;
  await shows(/healthy ✓.*\n 漢字 survived\n/s);
  expect(ask(terminal, "#{alternate_on} #{pane_title}")).toMatch(/^1 (?!owned)/);
  type("Enter");
  await shows(/shown live/);
  type("C-q");
  await shows(/q quit/);
  terminal.tmux("resize-window", "-x", "160", "-y", "40");
  await until("it fills the new size", () => lines(terminal.screen())[39]?.endsWith("q quit"));
  await shows(/│ 漢字 survived/);

  await fleet.stop();
  await shows(/unreachable ✗.*no daemon is running.*last complete fleet.*long-haul/s);
  const segment = fleet.inData("agents-db", "closed", "seg-000001.ndjson");
  fs.writeFileSync(segment, read(segment).replace("succeeded", "Succeeded"));
  await fleet.start();
  await shows(/degraded ●.*session store degraded — run warden doctor.*last complete fleet.*long-haul/s);
  await fleet.stop();
  await fleet.ok(["repair", "agents", "--salvage"]);
  await fleet.start();
  await fleet.sh("sleep 300", { name: "after-repair" });
  expect(await shows(/healthy ✓.*after-repair.*▸ ● running +long-haul/s)).not.toMatch(
    /degraded|last complete/,
  );
});

test("bare warden starts a daemon in a terminal, and without one prints help", async () => {
  const fleet = new Fleet({ config: { autostart: true } });
  expect((await fleet.ok([])).stdout).toContain("Usage: warden");
  expect((await fleet.expect(2, ["tui"])).stderr).toContain("needs a terminal");
  await fleet.expect(3, ["ls"]);
  const terminal = inTerminal(fleet, ["--data-dir", fleet.data]);
  await terminal.shows(/No runs yet/);
  terminal.type("C-c");
  expect(await expectRestored(terminal, 0)).toContain("started the daemon");
});

test("a signal or a crash leaves the terminal as it was", async () => {
  const fleet = new Fleet();
  fs.writeFileSync(
    fleet.file("crash.cjs"),
    'process.on("SIGUSR2", () => { throw new Error("a planted bug"); });',
  );
  const env = { NODE_OPTIONS: `--require ${fleet.file("crash.cjs")}` };
  for (const [name, exit] of [
    ["SIGTERM", 143],
    ["SIGUSR2", 1],
  ]) {
    const terminal = inTerminal(fleet, ["tui"], { env, height: 40 });
    expect(await terminal.shows(/unreachable ✗.*warden daemon start/s)).not.toMatch(/no runs/i);
    signal(pidIn(terminal), name);
    expect((await expectRestored(terminal, exit)).includes("a planted bug")).toBe(name === "SIGUSR2");
  }
});
