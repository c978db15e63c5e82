import type { Workspace } from "@warden/git";
import { INSIDE } from "@warden/run-folder";
import { POD } from "@warden/runtimes";
import { workspaceOf } from "../../runs/places.ts";
import { type GitRun, useOf, type WorkspaceServices } from "./git-run.ts";
import { type Access, mirrorOf } from "./repositories.ts";

export type WorkspaceLocator = Pick<WorkspaceServices, "dataDir" | "repositories" | "bootId">;

/** The folder that a run works in, whether or not it exists. It is the same kind on every runtime. */
export function workspaceFor(
  { dataDir, repositories, bootId }: WorkspaceLocator,
  run: GitRun,
  access: Access,
): Workspace {
  const { id, git, sandboxed } = run;
  const use = useOf(run, access);
  return {
    env: access.env,
    umask: access.umask,
    id,
    dir: workspaceOf(dataDir, id),
    repo: repositories.gitOf(use).dir,
    base: git.base,
    branch: git.branch,
    isSandboxed: sandboxed,
    ...(sandboxed && { seenAt: run.runtime === "kubernetes" ? POD.workspace : INSIDE.clone }),
    boot: bootId,
    findRemote: () => repositories.remoteOf(use, "fetch"),
    mirrorOf: (url) => mirrorOf(dataDir, url),
  };
}
