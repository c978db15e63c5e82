import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf, exists, fileIn, isWithin, unlessMissing, walkFolders } from "@warden/files";
import type { Setting } from "../repository/config.ts";
import type { Source } from "../repository/source.ts";
import { hooksFolderOf, hooksInCheckout } from "./carried-config.ts";

/** git's own folders, and the stores of large files. Any other is some tool's, as git-crypt's is for its keys. */
const NOT_A_TOOLS =
  /^(objects|refs|reftable|logs|hooks|info|branches|remotes|worktrees|modules|sequencer|rebase-\w+|rr-cache|fsmonitor.*|lost-found|lfs|annex|svn|warden.*)$/;
/** A larger folder is a tool's cache, and not its settings. */
const TOOL_FOLDER = { files: 200, bytes: 5 * 1024 * 1024 };

/** Copies the rules for files, and what filters keep in a git directory. The checkout needs them. */
export async function carryGitFolder(source: Source, gitDir: string): Promise<void> {
  for (const name of ["info/exclude", "info/attributes"])
    await copyIfPresent(path.join(source.commonDir, name), path.join(gitDir, name));

  for (const folder of new Set([source.commonDir, source.gitDir])) {
    for (const entry of await fs.readdir(folder, { withFileTypes: true })) {
      const from = path.join(folder, entry.name);
      if (entry.isDirectory() && !NOT_A_TOOLS.test(entry.name) && (await isSmallAndPlain(from)))
        await fs.cp(from, path.join(gitDir, entry.name), { recursive: true });
    }
  }
}

export function carrySparsePatterns(source: Source, gitDir: string): Promise<void> {
  const name = "info/sparse-checkout";
  return copyIfPresent(path.join(source.gitDir, name), path.join(gitDir, name));
}

/** For after the checkout. No link to the user's files is copied, since an installer would write through it. */
export async function carryHooks(source: Source, config: Setting[], gitDir: string): Promise<void> {
  const [from, to] = [hooksFolderOf(source, config), path.join(gitDir, "hooks")];
  await fs.mkdir(to, { recursive: true });
  if (hooksInCheckout(source, from) !== null) return;
  if (!isWithin(source.commonDir, from)) return forwardHooks(from, to);
  for (const name of (await entriesOf(from)).filter((each) => !each.endsWith(".sample"))) {
    const real = await unlessMissing(fs.realpath(path.join(from, name)));
    if (real === null) continue;
    // A script in the checkout may look for its neighbours, so the hook leads to the workspace's copy of it.
    const isInCheckout =
      source.checkout && isWithin(source.checkout, real) && !isWithin(source.commonDir, real);
    const own = isInCheckout && path.join("../..", path.relative(source.checkout ?? "", real));
    if (own && (await exists(path.join(to, own)))) await fs.symlink(own, path.join(to, name));
    else await fs.cp(real, path.join(to, name), { recursive: true, dereference: true });
  }
}

/** A hook in a folder of the user's own may look for its neighbours, so it runs where it is. An installer replaces only this. */
async function forwardHooks(from: string, to: string): Promise<void> {
  for (const name of await entriesOf(from)) {
    const hook = path.join(from, name);
    const stats = await unlessMissing(fs.stat(hook));
    if (!stats?.isFile() || (stats.mode & 0o111) === 0) continue;
    const script = `#!/bin/sh\nexec '${hook.replaceAll("'", "'\\''")}' "$@"\n`;
    await fs.writeFile(path.join(to, name), script, { mode: 0o755 });
  }
}

async function copyIfPresent(from: string, to: string): Promise<void> {
  const content = await unlessMissing(fs.readFile(from));
  if (content) await fs.writeFile(to, content);
}

async function isSmallAndPlain(root: string): Promise<boolean> {
  let { files, bytes } = TOOL_FOLDER;
  await walkFolders(root, "", async (folder, entries) => {
    for (const entry of entries) {
      files -= entry.isFile() || entry.isDirectory() ? 1 : Number.POSITIVE_INFINITY;
      if (files >= 0)
        bytes -= (await unlessMissing(fs.lstat(fileIn(root, `${folder}/${entry.name}`))))?.size ?? 0;
    }
    return files >= 0 && bytes >= 0;
  });
  return files >= 0 && bytes >= 0;
}
