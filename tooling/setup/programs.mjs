import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { isatty } from "node:tty";
import { callerEnv } from "../lib/environment.mjs";
import { SetupError, say } from "../lib/errors.mjs";
import { succeeds } from "../lib/run.mjs";
import { MANAGERS, PROGRAMS } from "./system-packages.mjs";

/** Installs missing programs as root or in CI, offers to at a terminal, and otherwise gives the line to run. */
export async function ensurePrograms(purposes, machine = thisMachine()) {
  const { env, isRoot, terminal } = machine;
  const missing = findMissing(purposes, env);
  if (missing.length === 0) return;

  const names = missing.map(({ name }) => name).join(", ");
  const problem = `these programs are needed and are not on PATH: ${names}`;
  const manager = Object.keys(MANAGERS).find((name) => isOnPath(name, env));
  if (manager === undefined) throw new SetupError(problem, "install them, then run this again");

  const line = installLine(manager, missing, isRoot);
  const isCi = !["", "0", "false"].includes(env.CI ?? "");
  if (isRoot || isCi || (terminal && (await agrees(terminal, `${problem}\nRun \`${line}\`? [y/N] `)))) {
    say(`running \`${line}\``);
    // One after the other whatever the first does: one unreachable source fails `apt-get update`.
    const command = ["/bin/sh", "-c", line.replaceAll(" && ", "; ")];
    await succeeds(command, { env: { ...env, DEBIAN_FRONTEND: "noninteractive" } });
    if (findMissing(purposes, env).length === 0) return;
  }
  throw new SetupError(problem, `run \`${line}\``);
}

function thisMachine() {
  return {
    env: callerEnv(process.env),
    isRoot: process.getuid?.() === 0,
    terminal: isatty(0) && isatty(2) ? { input: process.stdin, output: process.stderr } : null,
  };
}

function findMissing(purposes, env) {
  return purposes
    .flatMap((purpose) => PROGRAMS[purpose])
    .filter(({ name, platform = process.platform }) => platform === process.platform && !isOnPath(name, env));
}

function isOnPath(name, { PATH = "" }) {
  return PATH.split(path.delimiter).some((folder) => fs.existsSync(path.join(folder, name)));
}

function installLine(manager, programs, isRoot) {
  const packages = programs.map(({ name, packages }) => packages?.[manager] ?? packages?.default ?? name);
  const sudo = isRoot || manager === "brew" ? "" : "sudo ";
  const commands = MANAGERS[manager].map((command) => sudo + command);
  return [commands.join(" && "), ...new Set(packages)].join(" ");
}

function agrees(terminal, question) {
  const prompt = readline.createInterface({ ...terminal, terminal: false });
  return new Promise((resolve) => {
    prompt.on("close", () => resolve(false));
    prompt.question(`warden: ${question}`, (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      prompt.close();
    });
  });
}
