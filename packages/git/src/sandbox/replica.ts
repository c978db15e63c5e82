import fs from "node:fs/promises";
import path from "node:path";
import { bytesOf, type RawPath, raw, unlessMissing } from "@warden/files";
import type { Git } from "../command/git.ts";
import { appendConfig, readConfigFile, type Setting, settingOf } from "../repository/config.ts";
import { initRepository, withoutUserConfig } from "../workspace/init.ts";
import { BASE_PACK, PORTABLE_INDEX } from "./standalone.ts";
import { copyUntrusted, UntrustedFolder } from "./untrusted.ts";

export interface Original {
  workspace: string;
  /** From the top of the workspace. Null if the run has left none. */
  gitDir: RawPath | null;
  /** The git directories that the workspace was made from, which have the objects that it was given. */
  sources: string[];
  /** For one whose config does not say. */
  objectFormat: string;
}

const IN_WORKTREE = /^worktrees\/[^/]+\//;
const FOLDERS =
  /^(objects(\/(pack|[0-9a-f]{2}))?|(refs|logs)(\/.+)?|reftable|rebase-(merge|apply)|info|worktrees(\/[^/]+)?)$/;
/** Data alone. What is not named here could make git run a program, or read from somewhere else. */
const FILES = [
  /^(index|sharedindex\.\w+|packed-refs|shallow|gitdir|[A-Z_]+_HEAD|MERGE_AUTOSTASH|info\/(exclude|sparse-checkout))$/,
  /^rebase-(merge|apply)\/(orig-head|autostash|git-rebase-todo)$/,
  /^(refs|logs)\/(?!heads$).+(?<!\.lock)$/,
  /^reftable\/[\w-]+\.(ref|log)$/,
  /^objects\/[0-9a-f]{2}\/[0-9a-f]+$/,
  new RegExp(`^objects/pack/(?!${BASE_PACK}-)[\\w-]+\\.(pack|idx|promisor)$`),
];
/** These name other files, so they are copied only if they name none outside. */
const POINTERS: Record<string, RegExp> = {
  HEAD: /^(ref: refs\/heads\/(?!.*\.\.)\S+|[0-9a-f]{40}|[0-9a-f]{64})\n?$/,
  "reftable/tables.list": /^([\w-]+\.(ref|log)\n)*$/,
};

/**
 * Copies the commits, refs and index of a sandbox's git directory into one at `git.dir` that warden has configured. git on
 * the host uses only such a copy, so it never meets the sandbox's config, hooks, alternates or gitfiles.
 * Gives the sandbox's config too, as data.
 */
export async function replicate(original: Original, git: Git): Promise<{ git: Git; config: Setting[] }> {
  const { workspace, gitDir, sources } = original;
  const plain = withoutUserConfig(git);
  const configFile = `${gitDir}/config`;
  if (gitDir !== null) await copyUntrusted(workspace, [configFile], path.join(git.dir, "original"));
  const copy = bytesOf(`${raw(git.dir)}/original/${configFile}`);
  const isPlain = (await unlessMissing(fs.lstat(copy)))?.isFile();
  const config = isPlain ? await readConfigFile(plain, copy.toString()) : [];

  const format =
    settingOf(config, "extensions.objectformat") ?? (config.length > 0 ? "sha1" : original.objectFormat);
  const replica = await initRepository(plain, format === "sha256" ? format : "sha1");
  const target = path.join(git.dir, ".git");
  const hasTables = settingOf(config, "extensions.refstorage") === "reftable";
  const tables: Setting[] = [
    ["core.repositoryformatversion", "1"],
    ["extensions.refStorage", "reftable"],
  ];
  await appendConfig(target, [PORTABLE_INDEX, ...(hasTables ? tables : [])]);
  await fs.writeFile(
    path.join(target, "objects/info/alternates"),
    sources.map((each) => `${each}/objects\n`).join(""),
  );
  if (gitDir !== null) await copyData(workspace, gitDir, raw(target));
  return { git: replica, config };
}

async function copyData(workspace: string, gitDir: RawPath, target: RawPath): Promise<void> {
  const pending = [""];
  for (const folder of pending) {
    await UntrustedFolder.visit(workspace, `${gitDir}/${folder}`, async (open) => {
      await fs.mkdir(bytesOf(`${target}/${folder}`), { recursive: true });
      if (folder.replace(IN_WORKTREE, "") === "" && folder !== "")
        await fs.writeFile(bytesOf(`${target}/${folder}commondir`), "../..\n");
      for (const entry of await open.entries()) {
        const [file, name] = [
          `${target}/${folder}${entry.name}`,
          (folder + entry.name).replace(IN_WORKTREE, ""),
        ];
        if (entry.kind === "folder" && FOLDERS.test(name)) pending.push(`${folder}${entry.name}/`);
        if (entry.kind !== "file") continue;
        if (FILES.some((kept) => kept.test(name))) await open.copy(entry, file);
        const text = Object.hasOwn(POINTERS, name) ? await open.readText(entry.name) : null;
        if (text !== null && POINTERS[name]?.test(text)) await fs.writeFile(bytesOf(file), text, "latin1");
      }
    });
  }
}

/** The git directory of a checkout, from the top of the workspace. Null unless it is a plain folder inside the workspace. */
export async function findGitDir(workspace: string, folder: RawPath): Promise<RawPath | null> {
  const gitfile = await UntrustedFolder.visit(workspace, folder, (open) => open.readText(".git"));
  const gitDir = path.join(folder, /^gitdir: ([^/].*)/.exec(gitfile ?? "")?.[1] ?? ".git");
  return (await isGitDir(workspace, gitDir)) ? gitDir : null;
}

export async function isGitDir(workspace: string, folder: RawPath): Promise<boolean> {
  return (await UntrustedFolder.visit(workspace, folder, (open) => open.readText("HEAD"))) !== null;
}
