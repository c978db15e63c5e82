import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Context } from "../context.ts";
import { launchd } from "./launchd.ts";
import type { Manager, ServiceFile, ServicePlan } from "./manager.ts";
import { systemd } from "./systemd.ts";

export interface Service {
  manager: Manager;
  plan: ServicePlan;
  files: ServiceFile[];
  isInstalled: boolean;
}

const MANAGERS = { systemd, launchd };
export type ManagerName = keyof typeof MANAGERS;

/** The data directory's service, installed or not. It is named `warden`, unless something else is. */
export function serviceOf(
  { dataDir, installation }: Context,
  managerName: ManagerName = process.platform === "darwin" ? "launchd" : "systemd",
): Service {
  const manager = MANAGERS[managerName];
  const hash = createHash("sha256").update(dataDir.root).digest("hex").slice(0, 12);
  const warden = [process.execPath, installation.launcher];
  function named(name: string): Service & { isTaken: boolean } {
    const plan: ServicePlan = {
      name,
      stamp: `Written by \`warden service install\` for data directory ${hash}.`,
      daemon: [...warden, "daemon", "--data-dir", dataDir.root],
      doctor: [...warden, "doctor", "--notify", "--data-dir", dataDir.root],
      path: pinnedPath(),
      environmentFile: dataDir.serviceEnvironment,
    };
    const files = manager.files(plan);
    const isTaken = fs.existsSync(files[0].path);
    const isInstalled = isTaken && fs.readFileSync(files[0].path, "utf8").includes(plan.stamp);
    return { manager, plan, files, isInstalled, isTaken };
  }
  const [plain, own] = [named("warden"), named(`warden-${hash}`)];
  return own.isInstalled || (plain.isTaken && !plain.isInstalled) ? own : plain;
}

/** A relative entry would mean something else in the service. */
export function pinnedPath(): string {
  const folders = [...(process.env.PATH ?? "/usr/bin:/bin").split(":"), path.dirname(process.execPath)];
  return [...new Set(folders.filter((folder) => path.isAbsolute(folder)))].join(":");
}
