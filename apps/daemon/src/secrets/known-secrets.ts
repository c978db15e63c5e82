import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { isRepoUrl, parseJson } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { isWithin, namesIn, readIfPresent } from "@warden/files";
import { findHarness, folderOf } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import {
  distinct,
  type Secret,
  secretsInEnvironment,
  secretsInFile,
  secretsInFolder,
  secretsInText,
  secretValues,
} from "@warden/secrets";
import type { RunRecord } from "../runs/record.ts";
import { exposedSecrets } from "./exposed-secrets.ts";
import type { SavedEnvironments } from "./saved-environments.ts";

export interface SecretSources {
  dataDir: DataDir;
  environments: SavedEnvironments;
}

/**
 * Every secret that warden knows of for a run. `others` are further environments, such as the daemon's. A closed run
 * has none of its own any more, so give its caller's.
 */
export async function knownSecrets(
  { dataDir, environments }: SecretSources,
  run: RunRecord,
  others: Environment[] = [],
): Promise<Secret[]> {
  const saved = environments.read(run.id);
  const envs = saved ? [{ ...saved, ...environments.readGiven(run.id) }, ...others] : others;
  const found = await Promise.all([
    copiedSecrets(run),
    ...envs.flatMap((env) => [loginSecrets(run, env), ghSecrets(env)]),
    remoteSecrets(dataDir, run),
  ]);
  const own = savedSecrets({ dataDir, environments }, run);
  return distinct([...own, ...others.flatMap(secretsInEnvironment), ...found.flat()]);
}

/** The quick part of `knownSecrets`: all that an open run started with, and those that a closed one left behind. */
export function savedSecrets({ dataDir, environments }: SecretSources, run: RunRecord): Secret[] {
  const { id } = run;
  const envs = [environments.read(id), environments.readGiven(id)];
  return distinct([
    ...envs.flatMap((env) => secretsInEnvironment(env ?? {})),
    ...environments.readSecrets(id),
    ...exposedSecrets(dataDir, run),
  ]);
}

/** They are read from the checkout, since the run may have changed or replaced its own copies. */
export async function copiedSecrets({ git, internal }: RunRecord): Promise<Secret[]> {
  return git && !isRepoUrl(git.repo) ? secretsInFolder(git.repo, internal.delivery?.copied ?? []) : [];
}

/** The files in which the run's harness may keep a key. */
export function loginFilesOf({ harness }: RunRecord, env: Environment): string[] | undefined {
  const account = findHarness(harness)?.account;
  return account?.secretFiles.map((name) => path.join(folderOf(account.folder, withHome(env)), name));
}

async function loginSecrets(run: RunRecord, env: Environment): Promise<Secret[]> {
  const whole = withHome(env);
  const found = (loginFilesOf(run, env) ?? []).map((file) =>
    secretsInFile(file, isWithin(whole.HOME, file) ? path.relative(whole.HOME, file) : file),
  );
  const others = (findHarness(run.harness)?.account?.otherKeys?.(whole) ?? []).flatMap(
    ({ field, file, value }) =>
      secretValues(field, value).map((each) => ({ name: `${field} in ${file}`, value: each })),
  );
  return [...(await Promise.all(found)).flat(), ...others];
}

function withHome(env: Environment): Environment & { HOME: string } {
  return { HOME: os.homedir(), ...env };
}

/** This is where `gh` keeps the token that warden asks it for, on a machine with no keyring. */
async function ghSecrets({ GH_CONFIG_DIR, XDG_CONFIG_HOME, HOME }: Environment): Promise<Secret[]> {
  const config = XDG_CONFIG_HOME ?? (HOME && path.join(HOME, ".config"));
  const folder = GH_CONFIG_DIR ?? (config && path.join(config, "gh"));
  return folder ? secretsInFile(path.join(folder, "hosts.yml"), "the login of gh") : [];
}

/** The credentials in the URLs of projects and mirrors, in those of the checkout's remotes, and those that projects keep for issues. */
async function remoteSecrets(dataDir: DataDir, { git }: RunRecord): Promise<Secret[]> {
  if (!git) return [];
  const files = ["projects", "mirrors"].flatMap((kind) => {
    const folder = path.join(dataDir.secrets, kind);
    return namesIn(folder).map((name) => path.join(folder, name));
  });
  const kept = files.flatMap((file) => {
    const text = readIfPresent(file) ?? "";
    const variables = (parseJson(text) ?? {}) as Environment;
    return [
      ...secretsInText(text, "the credential in a repository's URL"),
      ...secretsInEnvironment(variables),
    ];
  });
  if (isRepoUrl(git.repo)) return kept;
  const config = await fs.readFile(path.join(git.repo, ".git/config"), "utf8").catch(() => "");
  return [...kept, ...secretsInText(config, "a credential in .git/config")];
}
