import { execFileSync } from "node:child_process";
import fs from "node:fs";
import type { Checkout } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import type { AgentWork } from "@warden/run-folder";

const GIT_PATIENCE_MS = 10_000;

/** The checkout that the workspace stands in for, in the real paths by which the harnesses know folders. */
export function locateCheckout({ checkout }: AgentWork, cwd: string, env: Environment): Checkout | null {
  if (!checkout) return null;
  const root = realPath(checkout.root);
  return {
    root,
    mainRoot: mainWorktreeOf(root, env),
    workspace: realPath(checkout.workspace),
    cwd: realPath(cwd),
  };
}

function mainWorktreeOf(root: string, env: Environment): string {
  // A linked worktree has only a file there, so the usual checkout needs no call of git.
  if (fs.existsSync(`${root}/.git/HEAD`)) return root;
  const [main = root, ...linked] = worktreesOf(root, env);
  // A folder can point its `.git` at any repository, so it has that one's trust only if the repository lists it.
  return linked.includes(root) ? main : root;
}

function worktreesOf(cwd: string, env: Environment): string[] {
  try {
    const options = { cwd, env, encoding: "utf8", stdio: "pipe", timeout: GIT_PATIENCE_MS } as const;
    const listing = execFileSync("git", ["worktree", "list", "--porcelain"], options);
    return [...listing.matchAll(/^worktree (.+)$/gm)].map(([, folder = ""]) => realPath(folder));
  } catch {
    // A checkout that has gone keeps whatever is filed under its own path.
    return [];
  }
}

function realPath(folder: string): string {
  return fs.existsSync(folder) ? fs.realpathSync(folder) : folder;
}
