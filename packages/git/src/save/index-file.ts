import path from "node:path";
import { exists, type RawPath } from "@warden/files";
import { attempt, type Git, list, nulSeparated, pin, rawly, run } from "../command/git.ts";

export const GITLINK = "160000";
/** For an index that is to have every file, whatever the checkout has. */
export const DENSE = ["-c", "core.sparseCheckout=false"];

interface IndexEntry {
  file: RawPath;
  mode: string;
  id: string;
  isSkipped: boolean;
  isAssumed: boolean;
}

/** An index that is missing or unreadable says nothing of which ignored files are tracked, so HEAD's stands in. */
export async function readIndex(
  checkout: Git,
  gitDir: string,
  scratch: string,
): Promise<{ git: Git; entries: IndexEntry[]; isIndexLost: boolean }> {
  const listing = ["ls-files", "--stage", "-v", "-z"];
  const own =
    (await exists(path.join(gitDir, "index"))) && (await list(rawly(checkout), listing).catch(() => null));
  const git = own ? checkout : pin(checkout, { GIT_INDEX_FILE: path.join(scratch, "head-index") });
  if (!own) await attempt(git, [...DENSE, "read-tree", "HEAD"]);
  const entries = (own || (await list(rawly(git), listing))).map((entry) => {
    const tab = entry.indexOf("\t");
    const [flag = "", mode = "", id = ""] = entry.slice(0, tab).split(" ");
    return {
      file: entry.slice(tab + 1),
      mode,
      id,
      isSkipped: /s/i.test(flag),
      isAssumed: /[a-z]/.test(flag),
    };
  });
  return { git, entries, isIndexLost: !own };
}

/** A fetch checks later that every object is there. Checking now would fetch what a partial clone lacks. */
export function writeTree(staging: Git): Promise<string> {
  return run(staging, [...DENSE, "write-tree", "--missing-ok"]);
}

export async function removeEntries(staging: Git, files: RawPath[]): Promise<void> {
  if (files.length > 0)
    await run(staging, [...DENSE, "update-index", "--force-remove", "-z", "--stdin"], nulSeparated(files));
}

export async function setEntries(
  staging: Git,
  entries: [mode: string, id: string, file: RawPath][],
): Promise<void> {
  const input = nulSeparated(entries.map(([mode, id, file]) => `${mode} ${id}\t${file}`));
  if (input !== "") await run(staging, [...DENSE, "update-index", "-z", "--index-info"], input);
}
