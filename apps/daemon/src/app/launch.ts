import path from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "@warden/base";
import { tuneV8 } from "@warden/processes";
import type { DaemonInfo } from "@warden/protocol";
import type { DaemonRequest } from "@warden/settings";
import { BUNDLE, COCKPIT, keepCopy } from "../ops/builds/keep-copy.ts";
import { loadNativeModules } from "../ops/builds/native-modules.ts";
import { ensurePrivateDirectory } from "./private-directory.ts";

type Entry = typeof import("./main.ts");

/**
 * Starts the daemon from a copy of the package at `root`. An install replaces the package's files, and a daemon and
 * its runs go on loading theirs for as long as they live.
 */
export async function launchDaemon(root: string, request: DaemonRequest): Promise<DaemonInfo> {
  // V8 is tuned first, because loading the daemon's modules is its first burst of work.
  tuneV8();
  // The data directory must be private before any code is loaded from it.
  ensurePrivateDirectory(request.dataDir);
  const { folder, entry, whyNoCopy } = await loadBuild(root, request.dataDir.builds);
  const program = (file: string): string[] => [process.execPath, path.join(folder, BUNDLE, file)];
  const programs = { runner: program("runner/runner.cjs"), verifier: program("verifier.js") };
  const cockpit = path.join(folder, COCKPIT);
  return entry.daemonMain({ ...request, programs, cockpit, build: { folder, whyNoCopy } });
}

async function loadBuild(
  root: string,
  builds: string,
): Promise<{ folder: string; entry: Entry; whyNoCopy: string | null }> {
  try {
    const folder = keepCopy(root, builds);
    return { folder, entry: await loadFrom(folder), whyNoCopy: null };
  } catch (error) {
    // A disk that is nearly full is no reason to go without a daemon.
    return { folder: root, entry: await loadFrom(root), whyNoCopy: messageOf(error) };
  }
}

function loadFrom(folder: string): Promise<Entry> {
  loadNativeModules(folder);
  return import(pathToFileURL(path.join(folder, BUNDLE, "daemon.js")).href);
}
