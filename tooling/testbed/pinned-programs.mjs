import fs from "node:fs";
import path from "node:path";
import { installerEnv } from "../lib/environment.mjs";
import { say } from "../lib/errors.mjs";
import { mustSucceed } from "../lib/run.mjs";

/**
 * Makes `folder` anew with these packages, and puts a launcher for each of `programs` in its `bin`. Those of `onNode`
 * run on the Node among the packages. Each is started once with `quiet`, the variables that keep it off the network.
 */
export async function installPrograms(folder, { packages, programs, onNode = [], quiet }) {
  say(`installing ${packages.join(", ")} for the tests`);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(path.join(folder, "bin"), { recursive: true });
  // npm 12 runs only the install scripts that the manifest allows.
  const allowScripts = Object.fromEntries(packages.map((name) => [name, true]));
  fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify({ private: true, allowScripts }));
  const install = [
    "npm",
    "install",
    "--prefix",
    folder,
    "--save-exact",
    "--engine-strict=false",
    "--loglevel=error",
    "--no-audit",
    "--no-fund",
    ...packages,
  ];
  await mustSucceed("install the harnesses", install, { env: installerEnv(process.env) });
  for (const name of programs) await addLauncher(folder, name, onNode.includes(name), quiet);
}

async function addLauncher(folder, name, isOnNode, quiet) {
  const launcher = path.join(folder, "bin", name);
  if (isOnNode) {
    // That Node stays off PATH, so the code under test keeps the machine's.
    const script = `#!/bin/sh\nbin="\${0%/*}/../node_modules/.bin"\nexec "$bin/node" "$bin/${name}" "$@"\n`;
    fs.writeFileSync(launcher, script, { mode: 0o755 });
  } else {
    fs.symlinkSync(path.join("..", "node_modules", ".bin", name), launcher);
  }
  // An install whose scripts were blocked exits 0 and leaves nothing that runs.
  const HOME = fs.mkdtempSync(path.join(folder, "home-"));
  const env = { PATH: process.env.PATH, HOME, ...quiet };
  await mustSucceed(`start ${name}`, [launcher, "--version"], { env, cwd: HOME });
  fs.rmSync(HOME, { recursive: true });
}
