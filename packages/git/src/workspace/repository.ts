import fs from "node:fs/promises";
import path from "node:path";
import { settle } from "@warden/async";
import { raw, readText, textOf } from "@warden/files";
import { type Git, run } from "../command/git.ts";
import { appendConfig, readConfig, remoteNames, type Setting } from "../repository/config.ts";
import { listAllRefs } from "../repository/refs.ts";
import type { Source } from "../repository/source.ts";
import { borrowingFrom, packHistory, sandboxConfig, writeSandboxExcludes } from "../sandbox/standalone.ts";
import { carriedConfig } from "./carried-config.ts";
import { carryGitFolder, carryHooks, carrySparsePatterns } from "./git-folder.ts";
import { holdObjects } from "./held-objects.ts";
import { initRepository, withoutUserConfig } from "./init.ts";
import type { GivenRepository } from "./manifest.ts";

export interface NewRepository {
  workspaceId: string;
  git: Git;
  source: Source;
  isSandboxed: boolean;
  start: string;
  /** Null for a submodule, whose HEAD is detached. */
  branch: string | null;
  /** Refs that it is to have, in place of the source's own of those names. */
  refs: Record<string, string>;
}

const OWN_CONFIG: Setting[] = [
  ["core.logAllRefUpdates", "true"],
  // A power cut must not take the commits that the run has made.
  ["core.fsync", "committed,index"],
  ["core.fsyncMethod", "batch"],
  // Saving tells the run's commits from fetched ones by their being loose.
  ["fetch.unpackLimit", "1"],
  ["gc.auto", "0"],
  ["gc.cruftPacks", "false"],
  ["maintenance.auto", "false"],
];

const SHARED_REFS = ["refs/heads", "refs/remotes", "refs/tags", "refs/notes", "refs/replace"];

/**
 * Makes a repository at `git.dir` and checks out `start`. A local one has copies of its source's refs, config and hooks,
 * and reads its objects. A sandbox's has its own history and nothing else, and shares no file with its source.
 */
export async function createRepository(order: NewRepository): Promise<Omit<GivenRepository, "folder">> {
  const { workspaceId, source, isSandboxed, start, branch } = order;
  const gitDir = path.join(order.git.dir, ".git");
  const tips = [...new Set([start, ...Object.values(order.refs)])];
  const selection = isSandboxed ? [`--merged=${start}`, "refs/tags"] : SHARED_REFS;
  const [{ direct: theirRefs, symbolic }, theirConfig, git] = await settle([
    listAllRefs(source.git, selection),
    readConfig(source.git),
    initRepository(isSandboxed ? withoutUserConfig(order.git) : order.git, source.objectFormat),
  ]);

  const named = Object.entries({ ...order.refs, ...(branch && { [`refs/heads/${branch}`]: start }) });
  const refs = { ...theirRefs, ...Object.fromEntries(named.map(([name, id]) => [raw(name), id])) };
  await writeRefs(gitDir, refs, branch === null ? start : `ref: refs/heads/${branch}`);
  const shallow = await readText(path.join(source.commonDir, "shallow"));
  if (shallow) await fs.writeFile(path.join(gitDir, "shallow"), `${shallow}\n`);
  await carrySparsePatterns(source, gitDir);

  const config = isSandboxed
    ? await sandboxConfig(source, theirConfig)
    : await carriedConfig(source, theirConfig, git);
  await appendConfig(gitDir, [...config, ...OWN_CONFIG]);
  if (isSandboxed) {
    await writeSandboxExcludes(source, gitDir);
    const borrowing = borrowingFrom(source, theirConfig, git);
    await settle([
      checkOut(borrowing),
      packHistory(borrowing, theirConfig, tips, Object.values(theirRefs)),
      holdObjects(source.commonDir, workspaceId),
    ]);
  } else {
    const alternates = path.join(gitDir, "objects/info/alternates");
    await fs.writeFile(alternates, `${source.commonDir}/objects\n`);
    await carryGitFolder(source, gitDir);
    const [, held] = await settle([checkOut(git), holdObjects(source.commonDir, workspaceId)]);
    await fs.appendFile(alternates, `${held}/objects\n`);
    await carryHooks(source, theirConfig, gitDir);
    await copyRemoteHeads(symbolic, git);
  }
  return { source: source.commonDir, start, refs, remotes: remoteNames(config) };
}

async function writeRefs(gitDir: string, refs: Record<string, string>, head: string): Promise<void> {
  const entries = Object.keys(refs)
    .sort()
    .map((name) => `${refs[name]} ${name}\n`);
  await fs.writeFile(
    path.join(gitDir, "packed-refs"),
    ["# pack-refs with: sorted \n", ...entries].join(""),
    "latin1",
  );
  await fs.writeFile(path.join(gitDir, "HEAD"), `${head}\n`);
}

async function copyRemoteHeads(symbolic: Record<string, string>, git: Git): Promise<void> {
  for (const [name, target] of Object.entries(symbolic))
    if (/^refs\/remotes\/[^/]+\/HEAD$/.test(name))
      await run(git, ["symbolic-ref", textOf(name), textOf(target)]);
}

async function checkOut(git: Git): Promise<void> {
  const parallel = ["-c", "checkout.workers=0", "-c", "core.fsync=none"];
  await run(git, [...parallel, "read-tree", "--reset", "-u", "HEAD"]);
}
