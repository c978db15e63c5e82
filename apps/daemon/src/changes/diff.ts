import {
  type Diff,
  type Git,
  isAncestor,
  mergeTree,
  withCommitDiff,
  withoutKeeping,
  withWorkspaceDiff,
} from "@warden/git";
import { hasEndedTurn } from "@warden/presentation";
import { LIMITS, type QueryOf, type ReplyOf } from "@warden/protocol";
import { type GitRun, ownAccess, requireBranch } from "../repos/workspaces/git-run.ts";
import { workspaceFor } from "../repos/workspaces/workspace.ts";
import type { RunRecord } from "../runs/record.ts";
import { openChange, requireHead } from "./open-change.ts";
import { saveTurn } from "./save-so-far.ts";
import type { ChangeServices } from "./services.ts";

type Reply = ReplyOf<"diff"> | AsyncIterable<Buffer>;
type Show = (diff: Diff, base: string, head: string | null) => Promise<Reply>;

/**
 * What the run's change adds to its target, or the run's own part of that: git's text, or with `json` an object.
 * `fetchWork` brings a workspace up to date if its run works on a copy elsewhere.
 */
export async function diffOf(
  services: ChangeServices,
  record: RunRecord,
  { stat, binary, json, run: isPart, head: reviewed }: QueryOf<"diff">,
  fetchWork: (run: RunRecord) => Promise<void>,
): Promise<Reply> {
  const named = requireBranch(record);
  const show: Show = async (diff, base, head) => {
    const format = binary ? "binary" : "patch";
    if (!json) return diff.text(stat ? "stat" : format);
    const files = await diff.files();
    const patch = stat ? { patch: null, truncated: false } : await readPatch(await diff.text(format));
    return { id: named.id, base, head, files, ...patch };
  };

  const change = await services.changes.of(named);
  const run = isPart ? named : ((await services.changes.runsOf(change)).at(-1) ?? named);
  const access = ownAccess(services, run);
  const { copied, earlierHead } = run.internal.delivery;
  // What is shown of an agent that waits is the very commit that `merge` would take.
  const isSaved =
    !isPart && hasEndedTurn(run) && (await saveTurn(services, run, true)).soFar?.problem === null;
  if (run.git.head === null && run.git.workspace !== null && !isSaved) {
    requireHead(change, null, reviewed);
    await fetchWork(run);
    const known = isPart ? [earlierHead ?? run.git.base] : [run.git.base, change.from];
    const workspace = workspaceFor(services, run, access);
    const live = await withWorkspaceDiff(workspace, { copied, known }, (diff, base) =>
      show(diff, base, null),
    );
    if (live) return live;
  }
  const { git, tip, change: now } = await openChange(services, run, access);
  requireHead(change, tip.head, reviewed);
  if (isPart) return showPart(git, run, show);
  // A commit that git no longer has must be an error, and not an empty diff.
  const head = tip.head === null ? (now.head ?? tip.from) : tip.end;
  return withCommitDiff(git, [tip.from, head], (diff) => show(diff, tip.from, tip.head));
}

/** What a run merged from its target, or was rebased onto, counts as there before it. */
async function showPart(git: Git, { git: facts, internal }: GitRun, show: Show): Promise<Reply> {
  const { earlierHead, saved } = internal.delivery;
  const start = earlierHead ?? facts.base;
  const head = saved?.head ?? facts.head ?? start;
  if (!saved || (await isAncestor(git, saved.from, start)))
    return withCommitDiff(git, [start, head], (diff) => show(diff, start, head));
  return withoutKeeping(git, async (trial) => {
    const { tree } = await mergeTree(trial, start, saved.from);
    return withCommitDiff(trial, [tree ?? saved.from, head], (diff) => show(diff, start, head));
  });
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
