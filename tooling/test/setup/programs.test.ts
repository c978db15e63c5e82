import fs from "node:fs";
import { PassThrough, Readable } from "node:stream";
import { expect, test } from "vitest";
import { ensurePrograms } from "../../setup/programs.mjs";
import { writeFiles } from "../project.ts";

/** A machine that lacks tmux, ps and c++, whose only package manager is a script that makes empty files. */
function machineWith(manager, { isRoot = false, answer = null, CI = undefined, isBroken = false } = {}) {
  const install = 'echo "$*" >> "$PATH/calls"; : > "$PATH/tmux"; : > "$PATH/ps"; : > "$PATH/c++"';
  const PATH = writeFiles({
    git: "",
    make: "",
    python3: "",
    calls: "",
    sudo: '#!/bin/sh\nprintf "sudo " >> "$PATH/calls"; exec "$@"',
    [manager]: `#!/bin/sh\n${isBroken ? "exit 1" : install}`,
  });
  const terminal = answer === null ? null : { input: Readable.from([answer]), output: new PassThrough() };
  return {
    ensure: () => ensurePrograms(["run", "compile"], { env: { PATH, CI }, isRoot, terminal }),
    calls: () => fs.readFileSync(`${PATH}/calls`, "utf8"),
  };
}

test.each([
  ["apt-get", "run `sudo apt-get update && sudo apt-get install -y tmux procps g++`"],
  ["dnf", "run `sudo dnf install -y tmux procps-ng gcc-c++`"],
  ["apk", "run `sudo apk add tmux procps g++`"],
  ["pacman", "run `sudo pacman -S --needed --noconfirm tmux procps-ng gcc`"],
  ["brew", "run `brew install tmux procps gcc`"],
  ["unknown", "install them, then run this again"],
])("names the install line for %s, and installs nothing unasked", async (manager, nextStep) => {
  const { ensure, calls } = machineWith(manager);
  const message = "these programs are needed and are not on PATH: tmux, ps, c++";
  await expect(ensure()).rejects.toMatchObject({ message, nextStep });
  expect(calls()).toBe("");
});

test.each([
  [{ isRoot: true }, ""],
  [{ CI: "true" }, "sudo "],
  [{ answer: "y\n" }, "sudo "],
])("installs, once, given %j", async (situation, sudo) => {
  const { ensure, calls } = machineWith("apt-get", situation);
  await ensure();
  await ensure();
  expect(calls()).toBe(`${sudo}update\n${sudo}install -y tmux procps g++\n`);
});

test.each([
  { answer: "n\n" },
  { answer: "\n" },
  { answer: "" },
  { CI: "false" },
  { isRoot: true, isBroken: true },
])("gives the line when nothing was installed, given %j", async (situation) => {
  const { ensure, calls } = machineWith("apk", situation);
  await expect(ensure()).rejects.toMatchObject({ nextStep: expect.stringContaining("apk add tmux") });
  expect(calls()).toBe("");
});
