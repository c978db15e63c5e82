import type { GitOptions } from "../command/git.ts";
import type { Remote } from "../remote/remote.ts";

/** A run's folder. It is a repository of its own, whose work is saved into `repo`. */
export interface Workspace extends GitOptions {
  /** The run's, which names its refs. */
  id: string;
  /** An absolute path. */
  dir: string;
  repo: string;
  /** The id of the commit that the branch started from. */
  base: string;
  branch: string;
  /** It borrows nothing from the repository, and the host trusts nothing that it holds. */
  isSandboxed: boolean;
  /** Its path inside its sandbox, which is the path that git there writes into its files. */
  seenAt?: string;
  /** Names the machine's present boot. */
  boot: string;
  findRemote(): Promise<Remote | null>;
  /** The folder of warden's mirror of a URL, whether or not it exists. */
  mirrorOf(url: string): string;
}

/** The ref that keeps a workspace's first commit from `git gc`, for as long as the workspace exists. */
export function pinOf({ id }: Pick<Workspace, "id">): string {
  return `refs/warden/open/${id}`;
}

/** Below this are the refs of what a run made and did not leave on its branch. */
export function keptPrefixOf(id: string): string {
  return `refs/warden/kept/${id}/`;
}

/** The folder beside a workspace with what warden knows of it. No sandbox sees it. */
export function stateOf({ dir }: Pick<Workspace, "dir">): string {
  return `${dir}.state`;
}
