import fs from "node:fs";
import { isRepoUrl, repoAddress } from "@warden/base";
import { findCommonDir, findRepository } from "@warden/git";
import type { Environment } from "@warden/protocol";

/**
 * The same for every way to name one repository: a symlink, subfolder or linked worktree, or any spelling of its URL.
 * A path must be absolute. One that leads to no repository stands for itself.
 */
export async function repositoryKey(repo: string, env: Environment): Promise<string> {
  if (!isRepoUrl(repo)) return localKey(repo, env);
  const { host, path } = repoAddress(repo);
  if (host === "") return localKey(path, env);
  const parts = path.toLowerCase().split("/").filter(Boolean);
  return [host, ...parts].join("/").replace(/\/?\.git$/, "");
}

async function localKey(dir: string, env: Environment): Promise<string> {
  if (!fs.statSync(dir, { throwIfNoEntry: false })?.isDirectory()) return dir;
  const repository = await findRepository(dir, { env });
  return (repository && (await findCommonDir(repository.root, { env }))) ?? dir;
}
