import fs from "node:fs/promises";
import path from "node:path";
import { attempt, type Git, list, outputOf, run } from "../command/git.ts";
import { findCommit } from "../repository/commits.ts";
import { gitlinksOf, isSubmodule } from "../save/submodules.ts";
import { copyHistory, findGitDir } from "./history.ts";
import { initPlainRepository, type Origin } from "./plain-repository.ts";
import { bytesOf, type Entry, type RawPath, raw, textOf, UntrustedFolder } from "./untrusted.ts";

export interface Original {
  origin: Origin;
  /** The clone. */
  workspace: string;
  base: string;
  /** What HEAD is if the run has left it no meaning. */
  tip: string;
}

const COPIES_AT_ONCE = 16;

/**
 * Copies a clone's files and history into a repository that warden has configured. git on the host works only on such a
 * copy, so it never meets the sandbox's config, hooks, alternates or gitfiles, nor a link where it expects a folder.
 */
export async function replicate(original: Original, dir: string): Promise<Git> {
  const { origin, workspace, base, tip } = original;
  const git = await initPlainRepository(dir, origin);
  const gitDir = path.join(dir, ".git");
  await fs.writeFile(path.join(gitDir, "objects/info/alternates"), `${origin.objects}\n`);
  await copyHistory(workspace, ".git", git);
  if (origin.shallow) await fs.appendFile(path.join(gitDir, "shallow"), `${origin.shallow}\n`);
  const hasLog = await fs.stat(path.join(gitDir, "logs/HEAD")).catch(() => null);
  if (!hasLog && (await findCommit(git, "HEAD")) === null)
    await run(git, ["update-ref", "--no-deref", "HEAD", tip]);
  await copyCheckout(original, "", git, base);
  return git;
}

/** `top` is the clone itself or a submodule in it, which has no `base`. */
async function copyCheckout(original: Original, top: RawPath, git: Git, base: string | null): Promise<void> {
  const { workspace, origin } = original;
  // An index that is missing or unreadable says nothing of which ignored files are tracked.
  if ((await list(git, ["ls-files", "-z"]).catch(() => [])).length === 0) {
    await fs.rm(path.join(git.dir, ".git/index"), { force: true });
    await attempt(git, ["read-tree", "HEAD"]);
  }
  const tracked = new Set((await list(git, ["ls-files", "-z"])).flatMap(withParents));
  const gitlinks = new Set(await gitlinksOf(git));
  const visit = <T>(folder: RawPath, use: (open: UntrustedFolder) => Promise<T>): Promise<T | null> =>
    UntrustedFolder.visit(workspace, `${top}/${folder}`, use);
  const target = (file: RawPath): RawPath => `${raw(git.dir)}/${file}`;

  // A level at a time, since the rules of what to ignore come with the files. Ignored folders are often huge.
  for (let level: RawPath[] = [""]; level.length > 0; ) {
    const listings = new Map<RawPath, Entry[]>();
    for (const folder of level) {
      await visit(folder, async (open) => {
        const entries = (await open.entries()).filter(isCopied);
        for (const entry of entries.filter(isRules)) await open.copy(entry, target(folder + entry.name));
        listings.set(
          folder,
          entries.filter((entry) => !isRules(entry)),
        );
      });
    }
    const paths = [...listings].flatMap(([folder, entries]) =>
      entries.map((entry) => ({ file: folder + entry.name, entry })),
    );
    const folders = paths.filter(({ entry }) => entry.kind === "folder").map(({ file }) => file);
    for (const folder of folders) await fs.mkdir(bytesOf(target(folder)));
    const ignored = await findIgnored(
      git,
      paths.map(({ file }) => textOf(file)).filter((file) => !tracked.has(file)),
    );

    for (const [folder, entries] of listings) {
      const files = entries.filter(
        ({ name, kind }) => kind !== "folder" && !ignored.has(textOf(folder + name)),
      );
      await visit(folder, async (open) => {
        while (files.length > 0)
          await settle(
            files.splice(0, COPIES_AT_ONCE).map((entry) => open.copy(entry, target(folder + entry.name))),
          );
      });
    }
    level = [];
    for (const folder of folders.filter((each) => !ignored.has(textOf(each)))) {
      const name = textOf(folder);
      const isOwnRepository = gitlinks.has(name) && (base === null || (await isSubmodule(git, base, name)));
      const gitDir = isOwnRepository ? await findGitDir(workspace, path.join(top, folder)) : null;
      if (gitDir === null) {
        level.push(`${folder}/`);
        continue;
      }
      const submodule = await initPlainRepository(path.join(git.dir, name), origin);
      await copyHistory(workspace, gitDir, submodule);
      await copyCheckout(original, path.join(top, folder), submodule, null);
    }
  }
}

// git would follow a link in the place of .gitmodules, and refuses to commit one.
function isCopied({ name, kind }: Entry): boolean {
  return name.toLowerCase() !== ".git" && !(kind === "link" && name.toLowerCase() === ".gitmodules");
}

function isRules({ name, kind }: Entry): boolean {
  return name === ".gitignore" && kind === "file";
}

function withParents(file: string): string[] {
  return file.split("/").map((_name, index, names) => names.slice(0, index + 1).join("/"));
}

async function findIgnored(git: Git, files: string[]): Promise<Set<string>> {
  if (files.length === 0) return new Set();
  const args = ["check-ignore", "--no-index", "-z", "--stdin"];
  // With "./" before it, no name is taken for a pathspec's magic.
  const result = await attempt(git, args, files.map((file) => `./${file}\0`).join(""));
  return new Set(
    result.code === 1
      ? []
      : outputOf(git, args, result)
          .split("\0")
          .map((file) => file.slice(2)),
  );
}

/** Waits for all before it throws, since they use a descriptor that is closed afterwards. */
async function settle(copies: Promise<void>[]): Promise<void> {
  await Promise.allSettled(copies);
  await Promise.all(copies);
}
