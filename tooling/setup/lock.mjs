import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { say } from "../lib/errors.mjs";
import { ROOT } from "../lib/root.mjs";

/** Holds pnpm and the lock. It ignores itself in git. */
export const SETUP_DIR = path.join(ROOT, ".setup");

const CLAIMS = path.join(SETUP_DIR, "claims");
const HEARTBEAT_MS = 1000;
/** A claim this old is a dead process's, even if its pid is in use again. */
const ABANDONED_MS = 60_000;

/**
 * Runs `work` while no other process sets up this checkout. There is no flock until fs-ext is built, so each
 * process writes a claim of its own, and goes ahead only if it then sees no other that is alive.
 */
export async function withSetupLock(work) {
  fs.mkdirSync(CLAIMS, { recursive: true });
  fs.writeFileSync(path.join(SETUP_DIR, ".gitignore"), "*\n");
  const claim = path.join(CLAIMS, String(process.pid));
  await acquire(claim);
  const heartbeat = setInterval(() => fs.writeFileSync(claim, ""), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    fs.rmSync(claim, { force: true });
  }
}

async function acquire(claim) {
  for (let attempt = 0; ; attempt += 1) {
    fs.writeFileSync(claim, "");
    const rival = fs.readdirSync(CLAIMS).find((pid) => Number(pid) !== process.pid && isLive(pid));
    if (rival === undefined) return;
    fs.rmSync(claim);
    if (attempt === 0) say(`waiting for process ${rival}, which is setting up this checkout`);
    await sleep(50 + Math.random() * 200);
  }
}

function isLive(pid) {
  const claim = path.join(CLAIMS, pid);
  const stats = fs.statSync(claim, { throwIfNoEntry: false });
  if (stats === undefined) return false;
  if (Date.now() - stats.mtimeMs < ABANDONED_MS && isRunning(Number(pid))) return true;
  fs.rmSync(claim, { force: true });
  return false;
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}
