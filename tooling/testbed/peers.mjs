import fs from "node:fs";
import path from "node:path";
import { callerEnv, installerEnv } from "../lib/environment.mjs";
import { SetupError, say } from "../lib/errors.mjs";
import { ROOT } from "../lib/root.mjs";
import { mustSucceed, succeeds } from "../lib/run.mjs";
import { hasStamp, writeStamp } from "../lib/stamp.mjs";
import { condaProgram, ensureCondaPrograms } from "./conda.mjs";

const PM2 = "pm2@7.0.4";
const FOLDER = path.join(ROOT, ".testbed", "peers");

/** Installs what the benchmarks compare warden with, and gives each program's path. The caller holds the set-up lock. */
export async function ensurePeers() {
  await ensureCondaPrograms(["pueue"]);
  const pueue = condaProgram("pueue");
  return { pueue, pueued: `${pueue}d`, pm2: await ensurePm2(), tsp: await ensureTaskSpooler() };
}

async function ensurePm2() {
  const prefix = path.join(FOLDER, "pm2");
  const stamp = path.join(prefix, "installed");
  if (!hasStamp(stamp, PM2)) {
    say(`installing ${PM2}`);
    fs.mkdirSync(prefix, { recursive: true });
    const flags = ["--prefix", prefix, "--ignore-scripts", "--loglevel=error", "--no-audit", "--no-fund"];
    await mustSucceed(`install ${PM2}`, ["npm", "install", ...flags, PM2], {
      env: installerEnv(process.env),
    });
    writeStamp(stamp, PM2);
  }
  return path.join(prefix, "node_modules", "pm2", "bin", "pm2");
}

// Debian's package is unpacked, which needs no root.
async function ensureTaskSpooler() {
  const env = callerEnv(process.env);
  const prefix = path.join(FOLDER, "task-spooler");
  const program = path.join(prefix, "usr", "bin", "tsp");
  if (fs.existsSync(program)) return program;
  if (await succeeds(["sh", "-c", "command -v tsp"], { env, stdio: "ignore" })) return "tsp";
  say("installing task-spooler");
  fs.mkdirSync(prefix, { recursive: true });
  const unpack = "apt-get -qq download task-spooler && dpkg-deb --extract task-spooler_*.deb .";
  if (await succeeds(["sh", "-c", unpack], { env, cwd: prefix })) return program;
  throw new SetupError(
    "could not fetch task-spooler with apt-get",
    "run `sudo apt-get update`, or put task-spooler on PATH as `tsp`; then run this again",
  );
}
