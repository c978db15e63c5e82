import { deleteBranch, findBranch, removeWorkspace } from "@warden/git";
import { type GitRun, useOf } from "../../repos/workspaces/git-run.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { workspaceFor } from "../../repos/workspaces/workspace.ts";
import type { ChangeServices } from "../services.ts";

/** A trial leaves only its log. Whatever will not go is counted by `leaks`, and is no reason to hold it open. */
export async function clearTrial(services: ChangeServices, run: GitRun, access: Access): Promise<void> {
  const git = services.repositories.gitOf(useOf(run, access));
  const { branch } = run.git;
  await removeWorkspace(workspaceFor(services, run, access)).catch(() => {});
  const head = await findBranch(git, branch).catch(() => null);
  if (head !== null) await deleteBranch(git, branch, head).catch(() => {});
}
