import fs from "node:fs";
import path from "node:path";
import { callerEnv } from "../lib/environment.mjs";
import { SetupError, say } from "../lib/errors.mjs";
import { ROOT } from "../lib/root.mjs";
import { mustSucceed } from "../lib/run.mjs";
import { hasStamp, writeStamp } from "../lib/stamp.mjs";

/** Each program that comes from conda-forge, and its pinned package. */
const PACKAGES = {
  pueue: "pueue=4.0.3",
  // A second build, which the system's tmux cannot talk to.
  tmux: "tmux=3.6a",
  // Newer than most systems have, for reftable.
  git: "git=2.56.0",
  gitea: "gitea=1.25.5",
};

const FOR_TESTS = Object.keys(PACKAGES).filter((name) => name !== "pueue");
const FOLDER = path.join(ROOT, ".testbed", "conda");

export function condaProgram(name) {
  if (!isInstalled(name)) throw new Error(`${PACKAGES[name]} is not installed: run \`npm run test:long\``);
  return path.join(FOLDER, name, "bin", name);
}

/** The caller holds the set-up lock. */
export async function ensureCondaPrograms(names = FOR_TESTS) {
  for (const name of names) if (!isInstalled(name)) await install(name);
}

function isInstalled(name) {
  return hasStamp(stampOf(name), wanted(name));
}

const stampOf = (name) => path.join(FOLDER, name, "installed");
const wanted = (name) => [PACKAGES[name], process.platform, process.arch];

async function install(name) {
  say(`installing ${PACKAGES[name]} from conda-forge`);
  const prefix = path.join(FOLDER, name);
  fs.rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const create = ["micromamba", "create", "--yes", "--quiet", "--prefix", prefix, ...channel, PACKAGES[name]];
  await mustSucceed(`install ${PACKAGES[name]}`, create, { env: callerEnv(process.env) }).catch((error) => {
    if (error.code !== "ENOENT") throw error;
    throw new SetupError(
      `${PACKAGES[name]} comes from conda-forge, and micromamba is not on PATH`,
      "install micromamba (https://mamba.readthedocs.io), then run this again",
    );
  });
  writeStamp(stampOf(name), wanted(name));
}
