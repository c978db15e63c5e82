import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { exists, PRIVATE_FILE, PRIVATE_FOLDER, removeFolder, unlessMissing } from "@warden/files";
import { type Account, findHarness } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import { INSIDE, RunFiles, runFolder } from "@warden/run-folder";
import type { RunRecord } from "../fleet/record.ts";
import type { DeliveryParts } from "../workspaces/git-run.ts";

/** Makes a sandbox's home, once: after that it is the run's, and the host writes nothing there. */
export async function makeHome(
  { dataDir, fleet }: DeliveryParts,
  run: RunRecord,
  env: Environment,
): Promise<void> {
  const { home, conversation } = runFolder(dataDir.runs, run.id);
  if (await exists(home)) return;
  const draft = `${home}.draft`;
  await fs.rm(draft, { recursive: true, force: true });
  await fs.mkdir(draft, { recursive: true, mode: PRIVATE_FOLDER });
  const account = findHarness(run.harness)?.account;
  if (account) await carryLogin(draft, account, env, run.git ? [INSIDE.clone] : [run.cwd, INSIDE.home]);
  // It has its own if its home is being made again.
  const hasOwn = await exists(conversation);
  const earlier = hasOwn
    ? run
    : account && run.continued_from !== null
      ? await fleet.find(run.continued_from)
      : null;
  if (account && earlier) {
    const files = new RunFiles(dataDir, earlier);
    for await (const { name, read } of files.under(files.folder.conversation))
      await write(path.join(draft, conversationsOf(account), name), read());
  }
  await fs.rename(draft, home);
  if (hasOwn) await removeFolder(conversation);
}

/** Copies the harness's login, and the settings that go with it, into a new home. `env` says where the user keeps them. */
export async function carryLogin(
  home: string,
  account: Account,
  env: Environment,
  trusted: string[] = [],
): Promise<void> {
  const { folder, loginFiles, settingsFiles, stateFile } = account;
  const [usersHome, chosen] = [env.HOME ?? os.homedir(), env[folder.variable]];
  await fs.mkdir(path.join(home, folder.path), { recursive: true, mode: PRIVATE_FOLDER });
  for (const name of [...loginFiles, ...Object.keys(settingsFiles)]) {
    const content = await unlessMissing(
      fs.readFile(path.join(chosen ?? path.join(usersHome, folder.path), name)),
    );
    if (content)
      await write(path.join(home, folder.path, name), settingsFiles[name]?.(String(content)) ?? content);
  }
  if (!stateFile) return;
  const state = await unlessMissing(fs.readFile(path.join(chosen ?? usersHome, stateFile.name), "utf8"));
  await write(path.join(home, stateFile.name), stateFile.excerpt(state ?? "", trusted));
}

/** Keeps the conversations and deletes the rest, the login with it. The run has no process left that could move a link in. */
export async function clearHome({ dataDir }: DeliveryParts, run: RunRecord): Promise<void> {
  const { home, conversation } = runFolder(dataDir.runs, run.id);
  const account = findHarness(run.harness)?.account;
  if (account && (await isPlainFolder(home, conversationsOf(account))))
    await fs.rename(path.join(home, conversationsOf(account)), conversation).catch(() => {});
  for (const folder of [home, `${home}.draft`]) await removeFolder(folder);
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

async function write(file: string, content: Parameters<typeof fs.writeFile>[1]): Promise<void> {
  await fs.mkdir(path.dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
  await fs.writeFile(file, content, { mode: PRIVATE_FILE });
}
