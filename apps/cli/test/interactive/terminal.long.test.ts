import { spawn } from "node:child_process";
import { inTerminal, startFleet, startInteractive, until, withTerminals } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

/** `warden attach` in a true-colour terminal that tmux does not know by name. It keeps every byte that it is sent. */
function attachRaw(fleet, id) {
  const attach = `stty rows 30 cols 100; exec '${process.execPath}' '${fleet.launcher}' attach ${id}`;
  const env = { ...fleet.env, TERM: "xterm-256color", COLORTERM: "truecolor" };
  const child = spawn("script", ["-qfc", attach, "/dev/null"], { env });
  onTestFinished(() => void child.kill("SIGKILL"));
  let received = "";
  child.stdout.on("data", (chunk) => {
    received += chunk;
    if (String(chunk).includes("\x1b[>c")) child.stdin.write("\x1b[>1;10;0c\x1bP>|unheard-of 1.0\x1b\\");
  });
  return {
    received: () => received,
    type: (keys) => child.stdin.write(keys),
    gets: (text) => until(`the terminal gets ${JSON.stringify(text)}`, () => received.includes(text)),
  };
}

const COPY = `\\033]52;c;${btoa("copied")}\\007`;
const SCRIPT = `printf '\\033[>4;2m\\033[?1004h\\033[?1000h\\033[?1006h'; echo READY; read line
printf '${COPY}\\033Ptmux;\\033\\033]777;through\\007\\033\\\\\\033]2;its title\\007\\033[38;2;255;100;1mSHOWN\\n'
stty raw -echo; echo RAW; exec cat -v`;

test("attached, a program has modified keys, true colour, the clipboard, focus and the mouse", async () => {
  const fleet = await startFleet();
  const run = await startInteractive(fleet, { command: ["sh", "-c", SCRIPT] });
  const terminal = attachRaw(fleet, run.id);
  await terminal.gets("READY");
  await terminal.gets("\x1b[>4;");
  terminal.type("\r");
  for (const text of ["38;2;255;100;1m", `;${btoa("copied")}\x07`, "]777;through", "its title", "RAW"])
    await terminal.gets(text);
  terminal.type("\x1b[27;2;13~\x1b[<0;5;3M\x1b[O");
  for (const pattern of [/\[13;2u/, /\[<0;5;3M/, /\[O/]) await run.shows(pattern);
  await until("tmux keeps no copy", async () => (await fleet.tmux("list-buffers")).trim() === "");
});

test("a sandbox has the keys and colours, and cannot reach the terminal past tmux", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const run = await startInteractive(fleet, { runtime: "bwrap", repo, command: ["sh", "-c", SCRIPT] });
  const terminal = attachRaw(fleet, run.id);
  await terminal.gets("READY");
  terminal.type("\r");
  await terminal.gets("RAW");
  terminal.type("\x1b[27;2;13~");
  await terminal.gets("[13;2u");
  await run.logged("RAW");
  expect(terminal.received()).toContain("38;2;255;100;1m");
  expect(terminal.received()).not.toMatch(/\]52;|through|its title/);
  expect((await fleet.tmux("list-buffers")).trim()).toBe("");
});

test.each(["claude", "pi", "codex"])("%s takes Shift-Enter as a new line, and can copy", async (agent) => {
  const { fleet, model, repo } = await withTerminals();
  const run = await startInteractive(fleet, { agent, repo, prompt: "SCRIPT:hello" });
  await fleet.ok(["wait", run.id, "--idle"]);
  const terminal = attachRaw(fleet, run.id);
  await terminal.gets("Ctrl-Q");
  terminal.type("upper");
  await run.shows(/upper/);
  terminal.type("\x1b[27;2;13~lower");
  await run.shows(/upper *\n *lower/);
  expect(model.requests.filter(({ raw }) => raw.includes("upper"))).toEqual([]);
  terminal.type("\x03");
  await until("the draft is cleared", async () => !(await run.screen()).includes("lower"));

  terminal.type("/copy");
  await run.shows(/\/copy/);
  await run.shows(/[Cc]opy .*last/);
  terminal.type("\r");
  if (agent === "codex") {
    await run.shows(/enter copy/);
    terminal.type("\r");
  }
  await terminal.gets(`;${btoa("Hello.")}`);
});

test("`run -i` attaches in a terminal, and a key goes round the runs that need you", async () => {
  const { fleet, repo } = await withTerminals();
  const name = "-#[bold]#(id)%H#{host};";
  // The backslash is for the tmux that stands in for the user's terminal.
  const terminal = inTerminal(fleet, ["run", "-i", `--name=${name.replace(";", "\\;")}`, "--", "sh"], {
    width: 120,
  });
  const isWith = (each) => until(`the bar has ${each}`, () => terminal.screen().includes(` ${each}  Ctrl-Q`));
  await isWith(name);
  terminal.type("C-\\");
  await terminal.shows(/no other run needs you/);

  for (const each of ["first", "second", "third"]) {
    await startInteractive(fleet, { agent: "pi", repo, name: each, prompt: "SCRIPT:hello" });
    await fleet.ok(["wait", each, "--idle"]);
  }
  for (const each of ["first", "second", "third", "first"]) {
    terminal.type("C-\\");
    await isWith(each);
  }
  terminal.type("C-q");
  await terminal.shows(/\(first\) is running; go back with `warden .*attach \w+`\n\[exit 0\]/);

  for (const flag of ["--detach", "--json"])
    await inTerminal(fleet, ["run", "-i", flag, "--", "sh"]).shows(/\[exit 0\]/);
});
