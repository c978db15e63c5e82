import { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { isClosed, type RunGit } from "@warden/protocol";
import type { Fleet } from "../../runs/fleet.ts";
import { runLabel } from "../../runs/lookup.ts";
import type { Delivery, RunRecord } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";
import type { SavedEnvironments } from "../../secrets/saved-environments.ts";
import type { Access, Repositories, RepositoryUse } from "./repositories.ts";

export interface DeliveryParts {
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
  if (hasBranch(record)) return record;
  throw new WardenError(
    "conflict",
    `${runLabel(record)} has no branch: it worked directly in ${record.cwd}`,
    "look at that folder; a run with --repo or --project gets a branch of its own",
  );
}

export function requireClosed(record: RunRecord, action: string): void {
  if (isClosed(record.state)) return;
  const remedy =
    record.state === "interrupted"
      ? `go on with \`warden resume ${record.id}\`, or close it with \`warden cancel ${record.id}\``
      : `wait for it with \`warden wait ${record.id}\``;
  throw new WardenError(
    "conflict",
    `${runLabel(record)} is ${record.state}: only a closed run can be ${action}`,
    remedy,
  );
}

export function requireSaved({ id, git }: GitRun): void {
  if (git.workspace === null || git.head !== null) return;
  throw new WardenError(
    "conflict",
    `not all the work of run ${id} is on its branch; it is kept in ${git.workspace}`,
    `save it with \`warden deliver --no-push ${id}\``,
  );
}

export function openRunOn(fleet: Fleet, branch: string): RunRecord | undefined {
  return fleet.all().find(({ git }) => git?.branch === branch);
}

export function requireFreeBranch(fleet: Fleet, { branch }: RunGit): void {
  const holder = openRunOn(fleet, branch);
  if (!holder) return;
  throw new WardenError(
    "conflict",
    `${runLabel(holder)} is still open on the branch ${branch}`,
    `wait for it with \`warden wait ${holder.id}\``,
  );
}

/** The run's own while it is open, and the daemon's after that. */
export function ownAccess(
  { environments, repositories }: DeliveryParts,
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
