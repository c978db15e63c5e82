import { createHash } from "node:crypto";
import type { RawPath } from "@warden/files";
import { type Git, lines } from "../command/git.ts";
import { keptPrefixOf } from "../workspace/workspace.ts";

/** Something that a run made and that is kept aside, under a name below `refs/warden/kept/RUN/`. */
export interface Kept {
  name: string;
  id: string;
}

const MAX_COMPONENT = 150;

/** Any path as one part of a ref's name. */
export function refComponent(file: RawPath): string {
  const escaped = file.replace(
    /[^\w.-]|^\.|\.(?=\.|$|lock$)/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
  if (escaped.length <= MAX_COMPONENT) return escaped;
  return `${escaped.slice(0, MAX_COMPONENT)}-${createHash("sha256").update(file).digest("hex").slice(0, 8)}`;
}

/** The object of each ref that is kept for a run. */
export async function listKept(git: Git, runId: string): Promise<Map<string, string>> {
  const entries = await lines(git, [
    "for-each-ref",
    "--format=%(refname) %(objectname)",
    keptPrefixOf(runId),
  ]);
  return new Map(entries.map((entry) => entry.split(" ")).map(([ref = "", id = ""]) => [ref, id]));
}

/** For a commit that a run's branch is about to lose. */
export async function keepAside(git: Git, runId: string, commit: string): Promise<void> {
  await lines(git, ["update-ref", `${keptPrefixOf(runId)}replaced/${commit.slice(0, 10)}`, commit]);
}

export function visitNameOf(commit: string): string {
  return `visit/${commit.slice(0, 10)}`;
}

/** The ref of work that was saved aside from its branch. */
export function visitRefOf(runId: string, commit: string): string {
  return keptPrefixOf(runId) + visitNameOf(commit);
}

export async function deleteRefs(git: Git, refs: string[]): Promise<void> {
  if (refs.length > 0)
    await lines(
      git,
      ["update-ref", "--stdin"],
      refs.map((ref) => `delete ${ref}`),
    );
}

/** The refs to add to those that are `present`. None is ever replaced, since an earlier save may hold the only copy. */
export function newKeptRefs(runId: string, present: Map<string, string>, kept: Kept[]): Map<string, string> {
  const all = new Map(present);
  for (const { name, id } of kept) {
    const wanted = keptPrefixOf(runId) + name;
    let ref = wanted;
    for (let number = 2; all.has(ref) && all.get(ref) !== id; number++) ref = `${wanted}-${number}`;
    all.set(ref, id);
  }
  return new Map([...all].filter(([ref]) => !present.has(ref)));
}

const KINDS: Record<string, string> = {
  stash: "what it left in a stash",
  autostash: "the changes that an unfinished merge or rebase had set aside",
  staged: "what it staged and then changed again",
  branch: "the other branches that it left",
  tag: "its new tags",
  ref: "what it left under other refs",
  worktree: "its work in other worktrees",
  abandoned: "the commits and stashes that it amended, rebased, reset or dropped",
  replaced: "what the branch had before, and no longer has",
  nested: "the history of each repository that it made inside its workspace",
};
const MAX_NAMED = 50;

/** One sentence for each kind. `where` is for refs that are not in the run's own repository. */
export function describeKept(runId: string, refs: string[], where = ""): string[] {
  const prefix = keptPrefixOf(runId);
  return Object.entries(KINDS).flatMap(([kind, what]) => {
    const own = refs.filter((ref) => ref.slice(prefix.length).replace(/[/-].*/s, "") === kind);
    if (own.length === 0) return [];
    const more = own.length > MAX_NAMED ? `, and ${own.length - MAX_NAMED} more under ${prefix}${kind}/` : "";
    return [`kept aside${where}, ${what}: ${own.slice(0, MAX_NAMED).join(", ")}${more}`];
  });
}
