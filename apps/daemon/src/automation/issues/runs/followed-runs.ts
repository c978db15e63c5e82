import path from "node:path";
import { createLocks, Listeners } from "@warden/async";
import { isClosed } from "@warden/protocol";
import {
  type GitRun,
  hasBranch,
  type WorkspaceServices,
  withWarnings,
} from "../../../repos/workspaces/git-run.ts";
import { type Access, withoutForgeTokens } from "../../../repos/workspaces/repositories.ts";
import { allRuns } from "../../../runs/all-runs.ts";
import { INDEX } from "../../../runs/indexes.ts";
import type { IssueOrigin, RunRecord, RunStore } from "../../../runs/record.ts";
import { amend } from "../../../runs/transitions.ts";
import { SavedEnvironments } from "../../../secrets/saved-environments.ts";
import type { Records } from "../../controller.ts";
import type { Followed } from "./reconcile.ts";

export interface FollowedRun extends Followed {
  run: GitRun;
  number: number;
}

/** The runs whose issues have not been told the outcome. That is stored in each run's own record. */
export class FollowedRuns implements Records<FollowedRun> {
  readonly changed = new Listeners();
  readonly withLock = createLocks();
  private readonly runs = new Map<string, FollowedRun>();

  private constructor(
    private readonly services: WorkspaceServices,
    /** A run's own environment goes when it closes, and the comment comes after that. */
    private readonly environments: SavedEnvironments,
  ) {}

  static async load(services: WorkspaceServices, store: RunStore): Promise<FollowedRuns> {
    const environments = new SavedEnvironments(path.join(services.dataDir.secrets, "issues"));
    const followed = new FollowedRuns(services, environments);
    for await (const run of allRuns(store, { scope: "all", by: INDEX.unreported })) followed.notice(run);
    await environments.removeAllBut((id) => followed.runs.has(id));
    services.fleet.changed.add((run) => followed.notice(run));
    services.fleet.amended.add((run) => followed.notice(run));
    return followed;
  }

  all(): FollowedRun[] {
    return [...this.runs.values()];
  }

  get(id: string): FollowedRun | undefined {
    return this.runs.get(id);
  }

  /** In whose name its forge is called: its caller's, or for a label's run, the daemon's and its project's. */
  accessOf({ id, run }: FollowedRun): Access {
    const env =
      this.environments.read(id) ?? withoutForgeTokens(this.services.repositories.accessOf(undefined).env);
    return { env, umask: run.internal.umask };
  }

  async update(id: string, fields: Partial<IssueOrigin>, warnings: string[] = []): Promise<void> {
    const { fleet } = this.services;
    const change = (run: RunRecord): RunRecord | null =>
      run.internal.issue
        ? withWarnings(amend(run, { internal: { issue: { ...run.internal.issue, ...fields } } }), warnings)
        : null;
    // It may close between the two, and never opens again.
    if (!(await fleet.update(id, change))) await fleet.amendClosed(id, change);
  }

  private notice(run: RunRecord): void {
    const { id, state, ended_at, issue, internal } = run;
    const origin = internal.issue;
    if (!origin || !issue || !hasBranch(run)) return;
    if (origin.isDone) {
      if (this.runs.delete(id)) this.environments.remove(id);
      return;
    }
    const before = this.runs.get(id);
    const isEnding = internal.ending !== null || internal.stop !== null;
    this.runs.set(id, { id, state, ended_at, origin, isEnding, run, number: issue.number });
    if (!before && origin.label === null) this.keepEnvironment(id);
    if (!before || isClosed(state)) this.changed.emit();
  }

  /** If that fails, as on a full disk, the daemon's own variables stand in, and a lack of a token is reported then. */
  private keepEnvironment(id: string): void {
    const env = this.services.environments.read(id);
    if (env && !this.environments.read(id)) this.environments.save([{ id, env }]).catch(() => {});
  }
}
