import { createReadStream, statSync } from "node:fs";
import path from "node:path";
import { entriesOf } from "@warden/files";
import { lines, run } from "../command/git.ts";
import { findCommits } from "../repository/commits.ts";
import { isPartialClone, readConfig } from "../repository/config.ts";
import type { Source } from "../repository/source.ts";
import type { OpenRepository } from "./open-repository.ts";
import type { Reading } from "./reading.ts";

/** About half a million objects. In a larger pack, only commits that a ref or a log remembers are found. */
const MAX_PACK_INDEX_BYTES = 16 * 1024 * 1024;

/** Copies objects, with all that they lead to. A sandbox may have written one by hand, so its own are checked on the way. */
export async function copyObjects(
  reading: Reading,
  from: OpenRepository,
  to: Source,
  ids: string[],
): Promise<void> {
  const { isSandboxed } = reading.workspace;
  if (from.commonDir === to.commonDir) return;
  if (reading.ownObjects !== null) return copyFromLive(reading, from, to, ids);
  const isMadeFromIt = isPartialClone(from.config) && isPartialClone(await readConfig(to.git));
  if (isMadeFromIt) return copyEverything(reading, from, to);
  const settings = ["protocol.file.allow=always", "protocol.version=2", `fetch.fsckObjects=${isSandboxed}`];
  const nothingElse = [
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--no-write-commit-graph",
  ];
  // The repository's config may name a checkout that is gone, and git would stop at that.
  const sender = "--upload-pack=GIT_WORK_TREE=/ git upload-pack";
  const fetch = ["fetch", "--quiet", ...nothingElse, sender, "--stdin", "--", from.commonDir];
  await lines(to.git, [...settings.flatMap((setting) => ["-c", setting]), ...fetch], [...new Set(ids)]);
}

/** A look at a live workspace has its new objects in a folder of its own, which a fetch would not see. */
async function copyFromLive(
  reading: Reading,
  from: OpenRepository,
  to: Source,
  ids: string[],
): Promise<void> {
  const { workspace, manifest } = reading;
  const given = [workspace.base, manifest?.repositories[0]?.start, manifest?.target].flatMap(
    (id) => id ?? [],
  );
  const known = (await findCommits(from.git, given)).flatMap((id) => (id ? `^${id}` : []));
  const prefix = path.join(await reading.scratch(), "live");
  const [hash] = await lines(from.git, ["pack-objects", "--quiet", "--revs", prefix], [...ids, ...known]);
  const check = workspace.isSandboxed ? ["--strict"] : [];
  await run(to.git, ["unpack-objects", "-q", ...check], createReadStream(`${prefix}-${hash}.pack`));
}

/** A fetch takes it that whoever has a commit has its files too. Between partial clones that does not hold. */
async function copyEverything(reading: Reading, from: OpenRepository, to: Source): Promise<void> {
  const take = (pack: string, options: string[]): Promise<string> => {
    const check = reading.workspace.isSandboxed ? ["--fsck-objects"] : [];
    return run(to.git, ["index-pack", "--stdin", ...check, ...options], createReadStream(pack));
  };
  const folder = path.join(from.commonDir, "objects/pack");
  const names = await entriesOf(folder);
  for (const name of names.filter((each) => each.endsWith(".pack")))
    await take(
      path.join(folder, name),
      names.includes(name.replace(/pack$/, "promisor")) ? ["--promisor"] : [],
    );

  const loose = await listLooseObjects(from.commonDir);
  if (loose.length === 0) return;
  const prefix = path.join(await reading.scratch(), "loose");
  const [hash] = await lines(from.git, ["pack-objects", "--quiet", prefix], loose);
  await take(`${prefix}-${hash}.pack`, []);
}

/** Each commit that was made in that git directory is among them, even one that no ref or log remembers. */
export async function listLooseObjects(gitDir: string): Promise<string[]> {
  const objects = path.join(gitDir, "objects");
  const folders = (await entriesOf(objects)).filter((name) => /^[0-9a-f]{2}$/.test(name));
  const listings = await Promise.all(
    folders.map(async (folder) => (await entriesOf(path.join(objects, folder))).map((name) => folder + name)),
  );
  return listings.flat().filter((id) => /^[0-9a-f]+$/.test(id));
}

/** `git gc` packs the commits that were made there. Their dates tell them from those that were fetched. */
export async function listPackedCommits(
  { git, commonDir }: OpenRepository,
  sinceMs: number,
): Promise<string[]> {
  const folder = path.join(commonDir, "objects/pack");
  const names = await entriesOf(folder);
  const commits: string[] = [];
  for (const name of names.filter(
    (each) => each.endsWith(".idx") && !names.includes(each.replace(/idx$/, "promisor")),
  )) {
    const index = path.join(folder, name);
    if (statSync(index).size > MAX_PACK_INDEX_BYTES) continue;
    const ids = (await run(git, ["show-index"], createReadStream(index))).match(/[0-9a-f]{40,}/g) ?? [];
    for (const entry of await lines(git, ["cat-file", "--batch-check=%(objecttype) %(objectname)"], ids))
      if (entry.startsWith("commit ")) commits.push(entry.slice("commit ".length));
  }
  const recent = ["rev-list", "--no-walk", `--max-age=${Math.floor(sinceMs / 1000)}`, "--stdin"];
  return commits.length === 0 ? [] : lines(git, recent, commits);
}
