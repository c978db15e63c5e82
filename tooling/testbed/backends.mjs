import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { callerEnv } from "../lib/environment.mjs";
import { SetupError } from "../lib/errors.mjs";
import { ROOT } from "../lib/root.mjs";
import { mustSucceed } from "../lib/run.mjs";

/** Each has a script of its name here. Tests run on the network of the first one that has a box. */
const BACKENDS = ["kubernetes", "docker", "postgres", "rootless"];

/** A test file needs the back ends that its name mentions. */
export function backendsOf(file) {
  const words = path.basename(file).split(/[.-]/);
  return BACKENDS.filter((name) => words.includes(name));
}

export function scriptOf(name) {
  return path.join(ROOT, "tooling", "testbed", `${name}.sh`);
}

/** The variable that gives the tests the folder of a running back end. */
export function variableOf(name) {
  return `WARDEN_TESTBED_${name.toUpperCase()}`;
}

/** Installs and starts these back ends, calls `work` with what a test process needs to use them, and stops them. */
export async function withBackends(names, work) {
  const env = callerEnv(process.env);
  for (const name of names) await mustSucceed(`install ${name}`, [scriptOf(name), "install"], { env });
  const held = names.map((name) => hold(name, env));
  try {
    const folders = await Promise.all(held.map(({ folder }) => folder));
    const box = folders.map((folder) => path.join(folder, "pid")).find((file) => fs.existsSync(file));
    return await work({
      env: Object.fromEntries(names.map((name, index) => [variableOf(name), folders[index]])),
      prefix: box ? ["nsenter", "--net", "--target", fs.readFileSync(box, "utf8").trim(), "--"] : [],
    });
  } finally {
    await Promise.all(held.map(({ release }) => release()));
  }
}

function hold(name, env) {
  // In a session of its own, so that Ctrl-C cannot cut its clean-up short.
  const child = spawn(scriptOf(name), ["hold"], { env, detached: true, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const failure = (verb) => new SetupError(`could not ${verb} ${name}`, "fix what the lines above report");
  let isUp = false;
  const folder = Promise.race([once(readline.createInterface(child.stdout), "line"), exited.then(() => [])]);
  return {
    folder: folder.then(([line]) => {
      isUp = line !== undefined;
      return line ?? Promise.reject(failure("start"));
    }),
    async release() {
      child.stdin.end();
      const [code] = await exited;
      if (isUp && code !== 0) throw failure("stop");
    },
  };
}
