import path from "node:path";
import { below, coveredBy, exists, parentsOf, textOf } from "@warden/files";
import { list } from "../command/git.ts";
import { readConfig } from "../repository/config.ts";
import { findIgnored } from "../repository/ignored.ts";
import type { Source } from "../repository/source.ts";
import { readStatus } from "../save/status.ts";
import { hooksFolderOf, hooksInCheckout } from "./carried-config.ts";

/** The untracked files of a checkout that git and the harnesses read there, and that a local workspace needs too. */
export interface LocalFiles {
  /** What instructs or configures a harness. */
  instructions: string[];
  /** Hooks, and what `.worktreeinclude` names. */
  others: string[];
}

const INCLUDE_FILE = ".worktreeinclude";

/** `names` are the paths, from any folder, that a harness reads. */
export async function findLocalFiles(source: Source, names: readonly string[]): Promise<LocalFiles> {
  const { git, checkout } = source;
  if (checkout === null) return { instructions: [], others: [] };
  const ignored = (await readStatus(git, "normal")).ignored.map(textOf);
  const instructions: string[] = [];
  for (const entry of ignored) {
    for (const name of names) {
      if (`/${entry}`.endsWith(`/${name}`)) instructions.push(entry);
      // The folder that holds it may be ignored as a whole.
      const inside = below(path.dirname(entry).replace(/^\.$/, ""), name);
      if (inside.startsWith(`${entry}/`) && (await exists(path.join(checkout, inside))))
        instructions.push(inside);
    }
  }
  const others = [...(await findHooks(source)), ...(await findIncluded(source, checkout))];
  return { instructions: outermost(instructions), others: outermost(others) };
}

/** Husky, for one, keeps them in an ignored folder. */
async function findHooks(source: Source): Promise<string[]> {
  const folder = hooksInCheckout(source, hooksFolderOf(source, await readConfig(source.git)));
  if (folder === null || folder === ".") return [];
  // Each is named, so that a link is copied as the file that it leads to.
  const others = ["--literal-pathspecs", "ls-files", "-z", "--others", "--", folder];
  return (await list(source.git, others)).map((file) => file.replace(/\/$/, ""));
}

/** The file has the syntax of `.gitignore`, and names which of the ignored files a new checkout is to have. */
async function findIncluded({ git }: Source, checkout: string): Promise<string[]> {
  if (!(await exists(path.join(checkout, INCLUDE_FILE)))) return [];
  const listing = ["ls-files", "-z", "--others", "--ignored", `--exclude-from=${INCLUDE_FILE}`];
  const named = (await list(git, listing)).map((file) => file.replace(/\/$/, ""));
  const ignored = await findIgnored(git, named);
  // A folder of which everything is wanted is copied in one go.
  const mixed = new Set(named.filter((file) => !ignored.has(file)).flatMap(parentsOf));
  const folders = (await list(git, [...listing, "--directory"])).flatMap(
    (entry) => /^(.+)\/$/s.exec(entry)?.[1] ?? [],
  );
  return [...folders.filter((folder) => !mixed.has(folder)), ...ignored];
}

function outermost(files: string[]): string[] {
  const isCovered = coveredBy(files);
  return [...new Set(files)].filter((file) => !file.includes("/") || !isCovered(path.dirname(file)));
}
