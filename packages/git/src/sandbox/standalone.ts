import fs from "node:fs/promises";
import path from "node:path";
import { raw, readText, textOf } from "@warden/files";
import { ask, attempt, configEnv, type Git, lines, pin } from "../command/git.ts";
import { isPartialClone, type Setting } from "../repository/config.ts";
import { identityOf } from "../repository/identity.ts";
import type { Source } from "../repository/source.ts";

// How a sandbox's repository comes to stand alone.

/** Begins the name of the pack that it starts with, which its source has no need to get back. */
export const BASE_PACK = "base";

/** A sandbox sees other owners and inodes than the host does, and git would read every file again for that. */
export const PORTABLE_INDEX: Setting = ["core.checkStat", "minimal"];

const SPARSE = /^core\.sparsecheckout(cone)?$/;
const FOR_FETCHING = /^(remote|url|credential|http|protocol|ssh)\.|^core\.sshcommand$/;

/** An identity, the remote's address and the shape of the checkout. It has no credential, and names no program. */
export async function sandboxConfig(source: Source, theirs: Setting[]): Promise<Setting[]> {
  const identity = Object.entries(await identityOf(source.git));
  const url = (await source.findRemote())?.url ?? source.git.dir;
  const promisor: Setting[] = isPartialClone(theirs) ? [["remote.origin.promisor", "true"]] : [];
  return [
    ...identity.map(([key, value]): Setting => [key, raw(value)]),
    ["remote.origin.url", raw(url)],
    ["remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*"],
    ...promisor,
    ...theirs.filter(([key]) => SPARSE.test(key)),
    PORTABLE_INDEX,
  ];
}

/** A sandbox cannot read the user's own rules of what to ignore, so they are put with the repository's. */
export async function writeSandboxExcludes({ git, commonDir }: Source, gitDir: string): Promise<void> {
  const configHome = git.env.XDG_CONFIG_HOME || path.join(git.env.HOME ?? "/", ".config");
  const usersFile = (await ask(git, ["config", "--path", "core.excludesFile"])) ?? `${configHome}/git/ignore`;
  const files = [path.resolve(git.dir, usersFile), path.join(commonDir, "info/exclude")];
  const rules = await Promise.all(files.map(readText));
  await fs.writeFile(path.join(gitDir, "info/exclude"), `${rules.join("\n")}\n`);
}

/** A git for the host alone, which reads the source's objects and can fetch those that a partial clone lacks. */
export function borrowingFrom(source: Source, theirs: Setting[], git: Git): Git {
  const access = isPartialClone(theirs) ? theirs.filter(([key]) => FOR_FETCHING.test(key)) : [];
  return pin(git, {
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(path.join(source.commonDir, "objects")),
    ...configEnv(
      git.env,
      access.map(([key, value]) => [textOf(key), textOf(value)]),
    ),
  });
}

/** Copies the history of the branches at `tips`, and of the tags. */
export async function packHistory(
  git: Git,
  theirs: Setting[],
  tips: string[],
  tags: string[],
): Promise<void> {
  const name = path.join(git.dir, ".git/objects/pack", BASE_PACK);
  // Deltas that the source has are used again. Looking for more would take longer than the checkout.
  const quickly = ["-c", "core.fsync=none", "pack-objects", "--quiet", "--window=0", "--compression=0"];
  const pack = [...quickly, "--delta-base-offset", name];
  if (!isPartialClone(theirs)) return void (await lines(git, [...pack, "--revs"], [...tips, ...tags]));

  // `pack-objects --revs` stops at a tree that is missing.
  const listing = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--stdin"];
  const [hash] = await lines(git, pack, await lines(git, listing, [...tips, ...tags]));
  await fs.writeFile(`${name}-${hash}.promisor`, "");
  // A diff fetches the files that a merge of the two branches needs. Where it cannot, the run may do without.
  const [start, other] = tips;
  for (const range of other === undefined ? [] : [`${start}...${other}`, `${other}...${start}`])
    await attempt(git, ["diff", "--shortstat", range, "--"]);
}
