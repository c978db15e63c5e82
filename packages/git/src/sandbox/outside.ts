import path from "node:path";
import { outsideOf } from "@warden/base/data-dir";
import { isWithin } from "@warden/files";

/** A workspace's real path, and the one at which its sandbox sees it, if it has one. */
export interface View {
  root: string;
  seenAt?: string;
}

/** Gives the folder that a sandbox could not have replaced, and the way from there to `folder`, which it could have. */
export function anchorOf(workspace: string, folder: string): { root: string; folder: string } {
  const [outside, file] = [outsideOf(workspace), path.join(workspace, folder)];
  return isWithin(outside, file)
    ? { root: outside, folder: path.relative(outside, file) }
    : { root: workspace, folder };
}

/** Names a file of the workspace from its top, and one outside it as the sandbox saw it. */
export function nameAsSeen(workspace: string, file: string): string {
  const { root, folder } = anchorOf(workspace, file);
  return root === workspace ? file : `/${folder}`;
}

/** Whether the file goes when the workspace does. */
export function isOfWorkspace(workspace: string, file: string): boolean {
  return isWithin(workspace, file) || isWithin(outsideOf(workspace), file);
}

/** Where the host has the file that the run, from `folder` on the host, reached by `target`. It may lead through links. */
export function resolveAsSeen({ root, seenAt }: View, folder: string, target: string): string {
  if (seenAt === undefined) return path.resolve(folder, target);
  const from = path.resolve(seenAt, nameAsSeen(root, path.relative(root, folder)));
  const file = path.resolve(from, target);
  return isWithin(seenAt, file)
    ? path.join(root, path.relative(seenAt, file))
    : path.join(outsideOf(root), file);
}
