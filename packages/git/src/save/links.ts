import path from "node:path";
import { below, isWithin, parentsOf, type RawPath, textOf } from "@warden/files";
import { attempt, type Git, pin, rawly, run } from "../command/git.ts";
import { findIgnored } from "../repository/ignored.ts";
import { copyUntrusted } from "../sandbox/untrusted.ts";
import type { Reading } from "./reading.ts";

const NEW_LINK = /:\d+ 120000 \w+ (\w+) [AT]\0([^\0]+)\0/g;

/**
 * The links that a run has added and that are not work: those into the user's checkout, and those in the place of an
 * ignored folder, which a rule such as `node_modules/` does not match.
 */
export async function findStandIns(
  reading: Reading,
  git: Git,
  folder: string,
  start: string,
  tree: string,
): Promise<RawPath[]> {
  const linksSince = async (commit: string): Promise<Map<RawPath, string>> => {
    const { stdout } = await attempt(rawly(git), [
      "diff-tree",
      "-r",
      "-z",
      "--no-renames",
      commit,
      tree,
      "--",
    ]);
    return new Map([...stdout.matchAll(NEW_LINK)].map(([, id = "", file = ""]) => [file, id]));
  };
  const links = await linksSince(start);
  if (links.size === 0) return [];
  // One that came with a merge of the target is that branch's business.
  const target = folder === "" ? reading.manifest?.target : null;
  const own = target ? await linksSince(target) : links;
  const added = [...links].filter(([file]) => own.has(file));

  const ignored = await ignoredAsFolders(
    reading,
    git,
    folder,
    added.map(([file]) => file),
  );
  const { root, source } = reading;
  const standIns: RawPath[] = [];
  for (const [file, id] of added) {
    const from = path.dirname(path.join(root, folder, textOf(file)));
    const destination = path.resolve(from, await run(git, ["cat-file", "blob", id]));
    const checkouts = source.checkout === null ? [] : [source.checkout, source.git.dir];
    const leadsBack = checkouts.some((each) => isWithin(each, destination)) && !isWithin(root, destination);
    if (leadsBack || ignored.has(file)) standIns.push(file);
  }
  return standIns;
}

/** git will not look past a link, so it is asked in a folder that has the rules and nothing else. */
async function ignoredAsFolders(
  reading: Reading,
  git: Git,
  folder: string,
  links: RawPath[],
): Promise<Set<RawPath>> {
  const dir = await reading.scratch();
  const folders = new Set(links.flatMap((file) => ["", ...parentsOf(file)]));
  await copyUntrusted(
    path.join(reading.root, folder),
    [...folders].map((each) => below(each, ".gitignore")),
    dir,
  );
  const aside = rawly(pin({ ...git, dir }, { GIT_WORK_TREE: dir }));
  // A link that the rules ignore as it is can only have been added on purpose.
  const ignored = await findIgnored(
    aside,
    links.flatMap((file) => [file, `${file}/`]),
  );
  return new Set(links.filter((file) => ignored.has(`${file}/`) && !ignored.has(file)));
}
