import fs from "node:fs/promises";
import path from "node:path";
import type { Git } from "../command/git.ts";
import { BASE_PACK } from "./create.ts";
import { bytesOf, type RawPath, raw, UntrustedFolder } from "./untrusted.ts";

const FOLDERS = /^(objects(\/(pack|[0-9a-f]{2}))?|(refs|logs)(\/.+)?|rebase-(merge|apply)|info)$/;
/** Data alone. What is not named here could make git run a program, or read from somewhere else. */
const FILES = [
  /^(index|sharedindex\.\w+|packed-refs|shallow|MERGE_HEAD|MERGE_AUTOSTASH|info\/exclude)$/,
  /^rebase-(merge|apply)\/(orig-head|autostash)$/,
  /^(refs|logs)\/(?!replace\/).+(?<!\.lock)$/,
  /^objects\/[0-9a-f]{2}\/[0-9a-f]+$/,
  new RegExp(`^objects/pack/(?!${BASE_PACK}-)[\\w-]+\\.(pack|idx)$`),
];
const HEAD = /^(ref: refs\/heads\/(?!.*\.\.)\S+|[0-9a-f]{40}|[0-9a-f]{64})\n?$/;

/** Copies the commits, refs and index of the git directory at `gitDir` in a clone into the repository of `git`. */
export async function copyHistory(workspace: string, gitDir: RawPath, git: Git): Promise<void> {
  const target = raw(path.join(git.dir, ".git"));
  const head = await UntrustedFolder.visit(workspace, gitDir, (open) => open.readText("HEAD"));
  if (head !== null && HEAD.test(head)) await fs.writeFile(bytesOf(`${target}/HEAD`), head, "latin1");
  const pending = [""];
  for (const folder of pending) {
    await UntrustedFolder.visit(workspace, `${gitDir}/${folder}`, async (open) => {
      await fs.mkdir(bytesOf(`${target}/${folder}`), { recursive: true });
      for (const entry of await open.entries()) {
        const name = folder + entry.name;
        if (entry.kind === "folder" && FOLDERS.test(name)) pending.push(`${name}/`);
        if (entry.kind === "file" && FILES.some((kept) => kept.test(name)))
          await open.copy(entry, `${target}/${name}`);
      }
    });
  }
}

/** The git directory of a submodule, from the top of the clone. Null unless it is a plain folder inside the clone. */
export async function findGitDir(workspace: string, folder: RawPath): Promise<RawPath | null> {
  const gitfile = await UntrustedFolder.visit(workspace, folder, (open) => open.readText(".git"));
  const gitDir = path.join(folder, /^gitdir: ([^/].*)/.exec(gitfile ?? "")?.[1] ?? ".git");
  return UntrustedFolder.visit(workspace, gitDir, async () => gitDir);
}
