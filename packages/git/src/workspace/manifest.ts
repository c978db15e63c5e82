import fs from "node:fs/promises";
import path from "node:path";
import { readText, replaceDurably, unlessMissing } from "@warden/files";
import { stateOf, type Workspace } from "./workspace.ts";

/** How a workspace stood when it was handed to its run. */
export interface Manifest {
  /** The boot in which the run last began to write there. */
  boot: string;
  /** By the filesystem's clock. Whatever changed later, the run changed. */
  readyAt: number;
  /** The commit of the target branch. */
  target: string | null;
  /** The workspace's own first, then its submodules. */
  repositories: GivenRepository[];
}

export interface GivenRepository {
  folder: string;
  /** The git directory that it was made from. */
  source: string;
  start: string;
  /** Each ref's object, by the ref's raw name. */
  refs: Record<string, string>;
  remotes: string[];
}

type Place = Pick<Workspace, "dir">;

const manifestOf = (workspace: Place): string => path.join(stateOf(workspace), "manifest.json");
const canaryOf = (workspace: Place): string => path.join(stateOf(workspace), "canary");

/** Null for a workspace of format 1, which had none. */
export async function readManifest(workspace: Place): Promise<Manifest | null> {
  return JSON.parse((await readText(manifestOf(workspace))) ?? "null");
}

export function writeManifest(workspace: Place, manifest: Manifest): Promise<void> {
  return replaceDurably(manifestOf(workspace), JSON.stringify(manifest));
}

/**
 * Syncing a whole checkout would double the time that it takes. So one more file is written after it, and is not synced
 * either: if a power cut has emptied that one, it may have emptied the others. Gives the time of the write.
 */
export async function writeCanary(workspace: Place): Promise<number> {
  await fs.writeFile(canaryOf(workspace), "alive\n");
  return (await fs.stat(canaryOf(workspace))).ctimeMs;
}

export async function isCanaryLost(workspace: Place): Promise<boolean> {
  return (await unlessMissing(fs.readFile(canaryOf(workspace), "utf8"))) !== "alive\n";
}
