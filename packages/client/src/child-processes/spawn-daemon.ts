import { spawn } from "node:child_process";
import type { DataDir } from "@warden/base/data-dir";
import type { DaemonInfo } from "@warden/protocol";
import { childReply } from "./child-reply.ts";

export interface SpawnOptions {
  /** The script behind the `warden` command. */
  launcher: string;
  dataDir: DataDir;
  env: NodeJS.ProcessEnv;
  addr?: string;
  onProgress?(text: string): void;
}

/** Starts a daemon in the background. Resolves once it answers, and rejects with its own words if it refuses. */
export async function spawnDaemon({
  launcher,
  dataDir,
  env,
  addr,
  onProgress,
}: SpawnOptions): Promise<DaemonInfo> {
  const args = [
    "daemon",
    "--detached",
    "--data-dir",
    dataDir.root,
    ...(addr === undefined ? [] : ["--addr", addr]),
  ];
  const child = spawn(process.execPath, [launcher, ...args], {
    cwd: "/",
    env: { ...env, WARDEN_DATA_DIR: dataDir.root },
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const info = (await childReply(child, "the daemon", onProgress)) as DaemonInfo;
  if (child.connected) child.disconnect();
  child.unref();
  return info;
}
