import fs from "node:fs/promises";
import path from "node:path";
import { errnoOf } from "@warden/base";
import { exists, PRIVATE_FOLDER, removeFolder, writePrivately } from "@warden/files";
import { copyUntrustedFolder, gatherWorktrees } from "@warden/git";
import { type Account, findHarness, writeHome } from "@warden/harnesses";
import { INSIDE, isVisited, RunFiles, runFolder } from "@warden/run-folder";
import type { WorkspaceServices } from "../../repos/workspaces/git-run.ts";
import { isSameAgent } from "../../runs/conversation.ts";
import { heldHomeOf, workspaceOf } from "../../runs/places.ts";
import type { RunRecord } from "../../runs/record.ts";
import { savedSecrets } from "../../secrets/known-secrets.ts";
import { redactConversation } from "./redact-conversation.ts";

/** Makes a sandbox's home, once: after that it is the run's, and the host writes nothing there. */
export async function makeHome(
  { dataDir, fleet }: Pick<WorkspaceServices, "dataDir" | "fleet">,
  run: RunRecord,
  files: Record<string, string>,
): Promise<void> {
  const { home, conversation } = runFolder(dataDir.runs, run.id);
  if (await exists(home)) return;
  const draft = `${home}.draft`;
  await fs.rm(draft, { recursive: true, force: true });
  await fs.mkdir(draft, { recursive: true, mode: PRIVATE_FOLDER });
  await writeHome(draft, files);
  const account = findHarness(run.harness)?.account;
  // A run already has a conversation of its own if its home is being made again.
  const hasOwn = await exists(conversation);
  const earlier = hasOwn
    ? run
    : account && run.continued_from !== null
      ? await fleet.find(run.continued_from)
      : null;
  if (account && earlier && isSameAgent(earlier, run)) {
    const kept = new RunFiles(dataDir, earlier);
    for await (const { name, read } of kept.under(kept.folder.conversation))
      await writePrivately(path.join(draft, conversationsOf(account), name), read());
  }
  await fs.rename(draft, home);
  if (hasOwn) await removeFolder(conversation);
}

/**
 * Readies the home for the fallback that takes a run over, and keeps what else the set-up and the work put there. Each
 * file is written into folders that are made anew, so no link that the earlier agent left is followed.
 */
export async function refitHome(
  { dataDir }: Pick<WorkspaceServices, "dataDir">,
  { id, attempt, internal: { takenOver } }: RunRecord,
  files: Record<string, string>,
): Promise<void> {
  const { home } = runFolder(dataDir.runs, id);
  if (takenOver?.attempt !== attempt || !(await exists(home))) return;
  const earlier = findHarness(takenOver.from.harness)?.account.folder.path;
  for (const name of [...Object.keys(files), ...(earlier ? [earlier] : [])]) {
    const [top] = name.split(path.sep);
    if (top) await removeFolder(path.join(home, top));
  }
  await writeHome(home, files);
}

/**
 * Keeps the conversations and the worktrees, and deletes the rest. Unless it is visited, no process is left that could move
 * a link in.
 */
export async function clearHome(
  services: Pick<WorkspaceServices, "dataDir" | "environments">,
  run: RunRecord,
): Promise<void> {
  const { home, conversation } = runFolder(services.dataDir.runs, run.id);
  const account = findHarness(run.harness)?.account;
  const workspace = workspaceOf(services.dataDir, run.id);
  if ((await exists(home)) && (isVisited(workspace) || !(await hasGathered(workspace, home)))) {
    await removeFolder(conversation);
    if (account) await copyUntrustedFolder(home, conversationsOf(account), conversation).catch(() => {});
    await fs.rename(home, heldHomeOf(workspace));
  } else if (account && (await isPlainFolder(home, conversationsOf(account))))
    await fs.rename(path.join(home, conversationsOf(account)), conversation).catch(() => {});
  if (await exists(conversation)) {
    await redactConversation(conversation, savedSecrets(services, run)).catch((error: unknown) => {
      if (errnoOf(error) !== "EACCES" && errnoOf(error) !== "ENAMETOOLONG") throw error;
      // What the sandbox made unreadable is of no use to a follow-up, which says that it starts afresh.
      return removeFolder(conversation);
    });
  }
  for (const folder of [home, `${home}.draft`]) await removeFolder(folder);
}

/** The same failure has stopped the run's save, which reports it. */
function hasGathered(workspace: string, home: string): Promise<boolean> {
  return gatherWorktrees(workspace, { path: home, seenAt: INSIDE.home }).then(
    () => true,
    () => false,
  );
}

function conversationsOf({ folder, conversations }: Account): string {
  return path.join(folder.path, conversations);
}

async function isPlainFolder(root: string, relative: string): Promise<boolean> {
  let folder = root;
  for (const name of relative.split(path.sep)) {
    folder = path.join(folder, name);
    if (!(await fs.lstat(folder).catch(() => null))?.isDirectory()) return false;
  }
  return true;
}
