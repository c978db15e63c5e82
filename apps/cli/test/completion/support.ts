import fs from "node:fs";
import { inTerminal, LAUNCHER, read, startFleet, until } from "@warden/test-kit";

const ARGUMENTS = { bash: ["--norc", "--noprofile"], zsh: ["--no-rcs"], fish: ["--no-config"] };
export const SHELLS = Object.keys(ARGUMENTS);

/** A fleet with a queued run of each name. Its `warden` on PATH only completes, and otherwise notes its arguments. */
export async function fleetWithNames(names) {
  const fleet = await startFleet();
  fleet.env.WARDEN_COMPLETION_TIMEOUT = "1m";
  fs.mkdirSync(fleet.file("bin"));
  const script = `#!/bin/sh
[ "$1" != completion ] || exec node '${LAUNCHER}' "$@"
cd '${fleet.dir}' && printf '%s\\0' "$@" > arguments.new && mv arguments.new arguments`;
  fs.writeFileSync(fleet.file("bin", "warden"), script, { mode: 0o755 });
  await fleet.api("/api/v1/queue/pause", { body: {} });
  const ids = {};
  for (const name of names) ids[name] = await fleet.sh("true", { name });
  return { fleet, ids };
}

/** An interactive shell, set up as `completion --help` says. `enter` types a line, and gives what warden then got. */
export async function openShell(fleet, shell) {
  const terminal = inTerminal(fleet, ARGUMENTS[shell], { program: [shell], width: 120 });
  const write = (text) => terminal.type("-l", "--", text);
  async function enter(line) {
    write(`${line}\r`);
    await until(`${shell} runs ${JSON.stringify(line)}`, () => fs.existsSync(fleet.file("arguments"))).catch(
      (error) => Promise.reject(new Error(`${error.message}\n${terminal.screen()}`)),
    );
    const given = read(fleet.file("arguments")).split("\0").slice(0, -1);
    fs.rmSync(fleet.file("arguments"));
    return given;
  }
  await terminal.shows(/\S/);
  const setUp = shell === "fish" ? "warden completion fish | source" : `eval "$(warden completion ${shell})"`;
  await enter(`${setUp}; warden ready`);
  return { ...terminal, write, enter };
}
