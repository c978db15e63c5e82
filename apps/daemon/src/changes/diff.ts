import { type Diff, findBranch, requireCommonDir, withCommitDiff, withWorkspaceDiff } from "@warden/git";
import { LIMITS, type QueryOf, type ReplyOf } from "@warden/protocol";
import {
  type DeliveryParts,
  type GitRun,
  ownAccess,
  requireBranch,
  useOf,
} from "../repos/workspaces/git-run.ts";
import { workspaceFor } from "../repos/workspaces/workspace.ts";
import type { RunRecord } from "../runs/record.ts";

/** The run's changes: git's text, or with `json` an object. */
export async function diffOf(
  parts: DeliveryParts,
  record: RunRecord,
  { stat, binary, json }: QueryOf<"diff">,
): Promise<ReplyOf<"diff"> | AsyncIterable<Buffer>> {
  const run = requireBranch(record);
  return withDiff(parts, run, async (diff) => {
    const format = binary ? "binary" : "patch";
    if (!json) return diff.text(stat ? "stat" : format);
    const files = await diff.files();
    const patch = stat ? { patch: null, truncated: false } : await readPatch(await diff.text(format));
    return { id: run.id, base: run.git.base, files, ...patch };
  });
}

async function withDiff<Result>(
  parts: DeliveryParts,
  run: GitRun,
  use: (diff: Diff) => Promise<Result>,
): Promise<Result> {
  const access = ownAccess(parts, run);
  const { base, branch, head, workspace } = run.git;
  const isLive = head === null && workspace !== null;
  const live =
    isLive && (await withWorkspaceDiff(workspaceFor(parts, run, access), run.internal.delivery.copied, use));
  if (live) return live;
  const git = await parts.repositories.open(useOf(run, access));
  await requireCommonDir(git.dir, git);
  // The record is a step behind while the work is being saved.
  const hasBegun = workspace !== null || run.started_at !== null;
  const tip = head ?? (hasBegun ? await findBranch(git, branch) : run.internal.delivery.earlierHead);
  return withCommitDiff(git, [base, tip ?? base], use);
}

async function readPatch(chunks: AsyncIterable<Buffer>): Promise<{ patch: string; truncated: boolean }> {
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > LIMITS.jsonPatchBytes) break;
    kept.push(chunk);
  }
  return { patch: Buffer.concat(kept).toString(), truncated: size > LIMITS.jsonPatchBytes };
}
