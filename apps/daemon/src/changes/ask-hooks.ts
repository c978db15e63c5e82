import {
  askCommitHooks,
  findCommits,
  type Git,
  hasCommitHooks,
  isAncestor,
  type Unpushed,
  type Workspace,
} from "@warden/git";
import { isVisited, withSpareCopy } from "@warden/run-folder";
import { redact } from "@warden/secrets";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import type { Access } from "../repos/workspaces/repositories.ts";
import { workspaceFor } from "../repos/workspaces/workspace.ts";
import { isWardens } from "./messages.ts";
import type { ChangeRecord } from "./record.ts";
import { secretsOf } from "./secrets.ts";
import type { ChangeServices } from "./services.ts";

/**
 * Shows the user's commit hooks all of the change that is not pushed, since warden's commit and a sandbox's pass none. It needs
 * the run's saved workspace, where the hooks' tools are installed. Gives their objection, which the change then has too.
 */
export async function askHooks(
  services: ChangeServices,
  run: GitRun,
  access: Access,
): Promise<string | null> {
  const change = await services.changes.of(run);
  const { head } = change;
  const isUntouched = head === run.internal.delivery.earlierHead && change.objection === null;
  if (head === null || isUntouched || ![change.savedBy, change.soFar?.runId].includes(run.id)) return null;
  const workspace = workspaceFor(services, run, access);
  const ask = (dir: string): Promise<string | null> =>
    askHooksIn(services, run, { ...workspace, ...access, dir }, { ...change, head });
  const isInUse = run.state === "running" || isVisited(workspace.dir);
  const isSpared = isInUse && (await hasHooksFor({ ...workspace, ...access }, { ...change, head }));
  return isSpared ? withSpareCopy(workspace.dir, ask) : ask(workspace.dir);
}

/** Whether any hook would be asked, and so spoil the workspace. */
export function hasHooksFor(workspace: Workspace, change: ChangeRecord & { head: string }): Promise<boolean> {
  return hasCommitHooks(workspace, unpushedOf(workspace, change));
}

/** The same as `askHooks` in a given workspace, which has the change's head and is spoilt by it. */
export async function askHooksIn(
  services: ChangeServices,
  run: GitRun,
  workspace: Workspace & Access,
  change: ChangeRecord & { head: string },
): Promise<string | null> {
  const { changes, hookSandbox } = services;
  const access = { env: workspace.env, umask: workspace.umask };
  const text = await askCommitHooks(workspace, {
    ...unpushedOf(workspace, change),
    isUnseen: (message) => change.isSandboxed || isWardens(message),
    async confine(argv, readOnly) {
      await hookSandbox.probe();
      const view = { folder: workspace.dir, readOnly, searchPath: access.env.PATH ?? "" };
      return hookSandbox.confine(argv, view);
    },
  });
  const said = text && redact(text, await secretsOf(services, [run], access));
  await changes.update(change.id, ({ objection }) => (objection === said ? null : { objection: said }));
  return said;
}

function unpushedOf({ repo, env, umask }: Workspace, change: ChangeRecord & { head: string }): Unpushed {
  const { head } = change;
  return { head, since: () => findUnpushedStart({ dir: repo, env, umask }, change, head) };
}

async function findUnpushedStart(git: Git, { pushed, from }: ChangeRecord, head: string): Promise<string> {
  const [commit] = pushed.commit === null ? [] : await findCommits(git, [pushed.commit]);
  return commit && (await isAncestor(git, from, commit)) && (await isAncestor(git, commit, head))
    ? commit
    : from;
}
