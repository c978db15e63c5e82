import fs from "node:fs/promises";
import path from "node:path";
import { raw, withScratch } from "@warden/files";
import { ask, attempt, type Git, nulSeparated, pin, rawly, run } from "../command/git.ts";
import { DENSE } from "../save/index-file.ts";
import type { Leak } from "./leaks.ts";
import { listNewObjects, type NewObject } from "./objects.ts";

/** What a filter makes of a file that a sandbox could have been given is never larger than this. */
const MAX_FILTERED_BYTES = 16 * 1024 * 1024;

/**
 * A sandbox has none of the user's filters, so it commits in plain what git-crypt would encrypt and Git LFS would store.
 * This finds those files among the commits since `from`, whose attributes count.
 */
export async function findUnfiltered(git: Git, from: string, head: string): Promise<Leak[]> {
  const configured = await ask(git, [
    "config",
    "--name-only",
    "--get-regexp",
    "^filter\\..*\\.(clean|process)$",
  ]);
  if (configured === null) return [];
  const filters = new Set(configured.split("\n").map((key) => key.replace(/^filter\.|\.\w+$/g, "")));
  const files = (await listNewObjects(git, head, [from])).filter(
    ({ type, size }) => type === "blob" && size > 0,
  );
  if (files.length === 0) return [];

  return withScratch("git", async (scratch) => {
    const dir = await fs.mkdtemp(path.join(scratch, "empty-"));
    const GIT_DIR = await run(git, ["rev-parse", "--absolute-git-dir"]);
    const variables = {
      GIT_DIR,
      GIT_WORK_TREE: dir,
      GIT_INDEX_FILE: `${dir}.index`,
      GIT_LFS_SKIP_SMUDGE: "1",
    };
    const atBase = pin({ ...git, dir }, variables);
    await run(atBase, [...DENSE, "read-tree", from]);
    const paths = nulSeparated(files.map((file) => raw(file.path)));
    const answers = (
      await run(rawly(atBase), ["check-attr", "--cached", "-z", "--stdin", "filter"], paths)
    ).split("\0");
    const leaks: Leak[] = [];
    for (const [index, file] of files.entries()) {
      const filter = answers[3 * index + 2] ?? "";
      if (filters.has(filter) && !(await isFiltered(atBase, file, filter)))
        leaks.push({
          kind: "unfiltered",
          text: `${file.path} was committed without your filter "${filter}"`,
        });
    }
    return leaks;
  });
}

/** A file that has been through its filter is the same after another trip out and in. */
async function isFiltered(git: Git, { id, size, path: file }: NewObject, filter: string): Promise<boolean> {
  if (size > MAX_FILTERED_BYTES) return false;
  // These commands read attributes from files, and not from the index.
  const rules = `${git.dir}.attributes`;
  await fs.writeFile(rules, `* filter=${filter}\n`);
  const withFilter = ["-c", `core.attributesFile=${rules}`];
  const content = await attempt(rawly(git), [...withFilter, "cat-file", "--filters", `--path=${file}`, id]);
  const again = await attempt(
    rawly(git),
    [...withFilter, "hash-object", "--stdin", `--path=${file}`],
    content.stdout,
  );
  return again.stdout.trim() === id;
}
