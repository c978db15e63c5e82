import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { PRIVATE_FOLDER, unlessMissing, writePrivately } from "@warden/files";
import type { Account } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";

/** All that a sandbox gets of its caller's variables. A command has no account, and gets none. */
export function accountVariables(account: Account | undefined, env: Environment): Environment {
  const names = new Set(account ? [...account.credentials, ...account.settings] : []);
  return Object.fromEntries(Object.entries(env).filter(([name]) => names.has(name)));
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
    const content = await unlessMissing(fs.readFile(path.join(loginFolderOf(account, env), name)));
    if (content)
      await writePrivately(
        path.join(home, folder.path, name),
        settingsFiles[name]?.(String(content)) ?? content,
      );
  }
  if (!stateFile) return;
  const state = await unlessMissing(fs.readFile(path.join(chosen ?? usersHome, stateFile.name), "utf8"));
  await writePrivately(path.join(home, stateFile.name), stateFile.excerpt(state ?? "", trusted));
}

/** Where the user of that environment keeps the harness's login. */
export function loginFolderOf({ folder }: Account, env: Environment): string {
  return env[folder.variable] ?? path.join(env.HOME ?? os.homedir(), folder.path);
}
