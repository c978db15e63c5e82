import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf, isDirectory, readText, unlessMissing } from "@warden/files";
import { inTurn } from "../repository/turns.ts";

// A worktree's registration is its folder under .git/worktrees, which holds its HEAD and its index.
// `git worktree add` dies on reading one that is half written, so changes to them take turns.

/** Goes by the workspace's .git file. Null unless that and the registration name each other. */
export async function registrationOf(workspace: string): Promise<string | null> {
  const dotGit = await dotGitOf(workspace);
  if (await isDirectory(dotGit)) return null;
  const target = (await readText(dotGit))?.match(/^gitdir: (.+)$/s)?.[1];
  if (target === undefined) return null;
  const registration = path.resolve(path.dirname(dotGit), target);
  return (await isRegistrationOf(registration, dotGit)) ? registration : null;
}

/** Goes by the repository's list, so it also finds a workspace that is damaged or gone. */
export async function findRegistration(commonDir: string, workspace: string): Promise<string | null> {
  const dotGit = await dotGitOf(workspace);
  for (const name of await entriesOf(path.join(commonDir, "worktrees"))) {
    const registration = path.join(commonDir, "worktrees", name);
    if (await isRegistrationOf(registration, dotGit)) return registration;
  }
  return null;
}

/** `git worktree prune` would also drop the user's worktrees that are out of reach just now. */
export async function unregister(commonDir: string, workspace: string): Promise<void> {
  // Moved out first, so that git never sees half of it and a repeat knows where the rest is.
  const digest = createHash("sha256").update(workspace).digest("hex");
  const aside = path.join(commonDir, `warden-removing-${digest.slice(0, 16)}`);
  await fs.rm(aside, { recursive: true, force: true });
  await inTurn(commonDir, async () => {
    const registration = await findRegistration(commonDir, workspace);
    if (registration !== null) await fs.rename(registration, aside);
  });
  await fs.rm(aside, { recursive: true, force: true });
}

export function commonDirOf(registration: string): string {
  return path.resolve(registration, "../..");
}

async function isRegistrationOf(registration: string, dotGit: string): Promise<boolean> {
  const target = await readText(path.join(registration, "gitdir"));
  return target !== null && path.resolve(registration, target) === dotGit;
}

// git records real paths, and the workspace itself may be gone.
async function dotGitOf(workspace: string): Promise<string> {
  const parent = path.dirname(workspace);
  const realParent = (await unlessMissing(fs.realpath(parent))) ?? parent;
  return path.join(realParent, path.basename(workspace), ".git");
}
