import { isWardenError } from "@warden/base";
import { type Contents, createWorkspace, fetchBranch } from "@warden/git";
import { amend } from "../../runs/transitions.ts";
import type { BranchState } from "./branch-state.ts";
import {
  amendDelivery,
  type GitRun,
  requireBranch,
  useOf,
  type WorkspaceServices,
  withWarnings,
} from "./git-run.ts";
import { INSTRUCTION_FILES } from "./instruction-files.ts";
import { restoreRunFiles } from "./kept-files.ts";
import { listFiles } from "./list-files.ts";
import type { Access } from "./repositories.ts";
import { type Fetch, findTarget, settleBase } from "./starting-point.ts";
import { workspaceFor } from "./workspace.ts";

interface Filled {
  base: string;
  start: string;
  workspace: string;
  copied: string[];
  warnings: string[];
}

/** Most workspaces are ready sooner, and their runs say nothing of it. */
const QUIET_MS = 2000;

/** Refreshes the repository, makes the run's workspace, and records it. */
export async function openWorkspace(
  services: WorkspaceServices,
  run: GitRun,
  state: BranchState,
  access: Access,
): Promise<GitRun> {
  const { fleet } = services;
  // A cancel must not have to wait for a slow remote.
  const cancel = new AbortController();
  const stopListening = fleet.changed.add(({ id, internal }) => {
    if (id === run.id && internal.stop) cancel.abort();
  });
  if (fleet.get(run.id)?.internal.stop) cancel.abort();

  const quietUntil = Date.now() + QUIET_MS;
  let timer: NodeJS.Timeout | undefined;
  const onStep = (detail: string): void => {
    clearTimeout(timer);
    // A store that cannot take this will refuse the next write too, and that one is reported.
    const show = (): void =>
      void fleet.update(run.id, (current) => amend(current, { detail })).catch(() => {});
    timer = setTimeout(show, Math.max(0, quietUntil - Date.now()));
  };
  const filling = fill(services, run, state, access, { signal: cancel.signal, onStep });
  const { base, start, workspace, copied, warnings } = await filling.finally(() => {
    stopListening();
    clearTimeout(timer);
  });

  const origin = run.git.head === null ? { earlierHead: start, filesFrom: state.savedBy } : {};
  // Stored before any launch: making it a second time would wipe the run's work.
  const opened = await fleet.update(run.id, (current) =>
    amend(
      withWarnings(amendDelivery(current, { copied, ...origin }), cancel.signal.aborted ? [] : warnings),
      {
        detail: null,
        git: { ...run.git, base, workspace, head: null },
      },
    ),
  );
  return requireBranch(opened ?? run);
}

async function fill(
  services: WorkspaceServices,
  run: GitRun,
  state: BranchState,
  access: Access,
  { signal, onStep }: Required<Pick<Contents, "signal" | "onStep">>,
): Promise<Filled> {
  const { repositories } = services;
  const use = useOf(run, access);
  onStep("opening its repository");
  const git = await repositories.open(use);
  const warnings: string[] = [];

  const fetch: Fetch = async (branch) => {
    onStep(`fetching ${branch ?? "the default branch"}`);
    try {
      const remote = await repositories.remoteOf(use, branch === run.git.branch ? "push" : "fetch", branch);
      return (remote && (await fetchBranch({ ...git, signal }, remote, branch)))?.commit ?? null;
    } catch (error) {
      if (!isWardenError(error, "git_failed")) throw error;
      warnings.push(
        `${branch} could not be fetched, so the run starts from what was known of it: ${error.message}`,
      );
      return null;
    }
  };
  const base = await settleBase(git, run, state, fetch);
  const target = await findTarget(git, run, state, base, fetch);

  const workspace = workspaceFor(services, { ...run, git: { ...run.git, base } }, access);
  const { delivery, subdirectory } = run.internal;
  const created = await createWorkspace(workspace, {
    start: delivery.joined?.commit,
    target,
    copy: delivery.copy,
    copiedBefore: state.copied,
    rebase: state.rebase,
    instructionFiles: run.sandboxed && run.command ? [] : INSTRUCTION_FILES,
    subdirectory,
    async restore(copied) {
      const restored = await restoreRunFiles(services, run, state, workspace.dir, copied);
      const changed = restored.filter((file) => copied.includes(file));
      if (changed.length > 0)
        warnings.push(
          `it has ${listFiles(changed)} as the run before left that, and not as your checkout has it`,
        );
      return restored;
    },
    signal,
    onStep,
  });
  if (created.withheld.length > 0) {
    warnings.push(
      `a sandbox is not given your ignored ${listFiles(created.withheld)}; a project's --copy gives it those that it names`,
    );
  }
  return {
    base,
    start: created.start,
    workspace: workspace.dir,
    copied: created.copied,
    warnings: [...warnings, ...created.warnings],
  };
}
