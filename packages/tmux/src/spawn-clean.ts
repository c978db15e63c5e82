import { type ChildProcess, type IOType, spawn } from "node:child_process";
import fs from "node:fs";

export type Streams = [IOType, IOType, IOType];

/**
 * Spawns a child that holds none of this process's files. LevelDB's descriptors survive an exec, and a tmux
 * server would keep them, and the disk space behind them, for as long as it lives.
 */
export function spawnClean(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  streams: Streams,
): ChildProcess {
  const nothing = fs.openSync("/dev/null", "r");
  try {
    const files = new Set(fs.readdirSync("/dev/fd").map(Number).filter(isOpenFile));
    const others = Array.from({ length: Math.max(2, ...files) - 2 }, (_, index) =>
      files.has(index + 3) ? nothing : "ignore",
    );
    return spawn(program, args, { cwd: "/", env, stdio: [...streams, ...others] });
  } finally {
    fs.closeSync(nothing);
  }
}

function isOpenFile(fd: number): boolean {
  try {
    return fs.fstatSync(fd).isFile();
  } catch {
    return false;
  }
}
