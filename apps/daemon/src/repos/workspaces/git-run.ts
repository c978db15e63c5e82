import { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { RunGit } from "@warden/protocol";
import { requireAllowed } from "../../runs/allowed.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { Delivery, RunRecord } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";
import type { SavedEnvironments } from "../../secrets/saved-environments.ts";
import type { Access, Repositories, RepositoryUse } from "./repositories.ts";

/** What it takes to make, read and save a workspace. */
export interface WorkspaceServices {
  dataDir: DataDir;
  fleet: Fleet;
  repositories: Repositories;
  environments: SavedEnvironments;
  bootId: string;
}

/** A run that has a branch. */
export type GitRun = RunRecord & { git: RunGit; internal: { delivery: Delivery } };

export function hasBranch(record: RunRecord): record is GitRun {
  return record.git !== null;
}

export function requireBranch(record: RunRecord): GitRun {
  requireAllowed("diff", record);
  return record as GitRun;
}

export function requireSaved({ id, git }: GitRun): void {
  if (git.workspace === null || git.head !== null) return;
  throw new WardenError(
    "conflict",
    `not all the work of run ${id} is on its branch; it is kept in ${git.workspace}`,
    `save it with \`warden deliver --no-push ${id}\``,
  );
}

/** The run's own while it is open, and the daemon's after that. */
export function ownAccess(
  { environments, repositories }: Pick<WorkspaceServices, "environments" | "repositories">,
  { id, internal }: RunRecord,
): Access {
  return { env: environments.read(id) ?? repositories.accessOf(undefined).env, umask: internal.umask };
}

export function useOf({ git, project, internal }: GitRun, access: Access): RepositoryUse {
  const { forge, pr, hasCredential } = internal.delivery;
  return { ...access, repo: git.repo, project, forge, pr, hasCredential };
}

export function amendDelivery(record: RunRecord, change: Partial<Delivery>): RunRecord {
  const { delivery } = record.internal;
  return amend(record, { internal: { delivery: delivery && { ...delivery, ...change } } });
}

export function withWarnings(record: RunRecord, warnings: string[]): RunRecord {
  return amend(record, { warnings: [...new Set([...record.warnings, ...warnings])] });
}
