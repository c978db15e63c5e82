import { Diff, findBranch, requireCommonDir } from "@warden/git";
import { LIMITS, type QueryOf, type ReplyOf } from "@warden/protocol";
import type { RunRecord } from "../fleet/record.ts";
import { type DeliveryParts, type GitRun, ownAccess, requireBranch, useOf } from "../workspaces/git-run.ts";
import type { Access } from "../workspaces/repositories.ts";
import { workspaceFor } from "../workspaces/workspace.ts";

/** The run's changes: git's text, or with `json` an object. */
export async function diffOf(
  parts: DeliveryParts,
  record: RunRecord,
  { stat, binary, json }: QueryOf<"diff">,
): Promise<ReplyOf<"diff"> | AsyncIterable<Buffer>> {
  const run = requireBranch(record);
  const diff = await openDiff(parts, run, ownAccess(parts, run));
  try {
    const format = binary ? "binary" : "patch";
    if (!json) return await diff.text(stat ? "stat" : format);
    const files = await diff.files();
    const patch = stat ? { patch: null, truncated: false } : await readPatch(await diff.text(format));
    return { id: run.id, base: run.git.base, files, ...patch };
  } finally {
    await diff.close();
  }
}

async function openDiff(parts: DeliveryParts, run: GitRun, access: Access): Promise<Diff> {
  const { base, branch, head, workspace } = run.git;
  const live = head === null && workspace !== null ? await workspaceFor(parts, run, access).diff() : null;
  if (live) return live;
  const git = await parts.repositories.open(useOf(run, access));
  await requireCommonDir(git.dir, git);
  // The record is a step behind while the work is being saved.
  const hasBegun = workspace !== null || run.started_at !== null;
  const tip = head ?? (hasBegun ? await findBranch(git, branch) : run.internal.delivery.earlierHead);
  return Diff.ofCommit(git, base, tip ?? base);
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
