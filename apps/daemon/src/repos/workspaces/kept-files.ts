import fs from "node:fs/promises";
import path from "node:path";
import { abridge, countOf, formatSize, WardenError } from "@warden/base";
import { exists, PRIVATE_FILE, PRIVATE_FOLDER, removeFolder } from "@warden/files";
import type { UncommittedFiles } from "@warden/git";
import { LIMITS, type ReplyOf } from "@warden/protocol";
import {
  addKeptFiles,
  type KeptIndex,
  keepFiles,
  RunFiles,
  type RunFolder,
  readKeptFile,
  readKeptIndex,
  restoreKeptFiles,
} from "@warden/run-folder";
import { runLabel } from "../../runs/lookup.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { BranchState } from "./branch-state.ts";
import { type GitRun, requireBranch, requireSaved, type WorkspaceServices } from "./git-run.ts";

export interface FilesKept {
  /** How many the run wrote itself, and did not merely take over from the run before. */
  files: number;
  dropped: number;
  warnings: string[];
}

/** Keeps the ignored files that a run wrote in its folder. */
export async function keepRunFiles(
  services: WorkspaceServices,
  run: GitRun,
  workspace: string,
  candidates: UncommittedFiles,
): Promise<FilesKept> {
  const own = new RunFiles(services.dataDir, run);
  if (run.ended_at !== null && !(await exists(own.folder.dir))) await unarchive(own);
  const { files, dropped, pastLimit } = await keepFiles(own.folder, workspace, candidates);
  const earlier = files.length > 0 ? await findKept(services, run.internal.delivery.filesFrom ?? null) : null;
  const inherited = new Set(earlier?.index.files.map((file) => `${file.sha256} ${file.path}`));
  const limit = `${formatSize(LIMITS.keptBytes)} and ${LIMITS.keptFiles} files`;
  const warning = `${countOf(pastLimit, "ignored file")} that it wrote could not be kept, past the limit of ${limit}; \`warden files ${run.id}\` names what is dropped`;
  return {
    files: files.filter((file) => !inherited.has(`${file.sha256} ${file.path}`)).length,
    dropped: dropped.length,
    warnings: pastLimit > 0 ? [warning] : [],
  };
}

/**
 * Adds the ignored files that were written in a visit to those of a closed run, and gives their paths. `visited` is the
 * folder that says what the set-up command made.
 */
export async function keepVisitFiles(
  { dataDir }: Pick<WorkspaceServices, "dataDir">,
  run: RunRecord,
  visited: RunFolder,
  workspace: string,
  candidates: UncommittedFiles,
): Promise<{ added: string[]; pastLimit: number }> {
  const own = new RunFiles(dataDir, run);
  const present = (await readKeptIndex(own)) ?? { files: [], dropped: [] };
  const known = new Set(present.files.map((file) => `${file.sha256} ${file.path}`));
  const { files, pastLimit } = await keepFiles(visited, workspace, candidates);
  const added = files.filter((file) => !known.has(`${file.sha256} ${file.path}`));
  if (added.length > 0) {
    if (!(await exists(own.folder.dir))) await unarchive(own);
    await addKeptFiles(visited, added, own.folder, present);
  }
  return { added: added.map((file) => file.path), pastLimit };
}

/** Gives a new workspace the ignored files that the last workspace on its branch had. */
export async function restoreRunFiles(
  services: WorkspaceServices,
  run: GitRun,
  { savedBy }: BranchState,
  workspace: string,
  replaceable: string[],
): Promise<string[]> {
  const kept = await findKept(services, savedBy);
  return kept
    ? restoreKeptFiles(kept.files, kept.index, workspace, { replaceable, umask: run.internal.umask })
    : [];
}

/** `warden files`: the list, or one file's bytes. */
export async function filesOf(
  { dataDir }: Pick<WorkspaceServices, "dataDir">,
  record: RunRecord,
  wanted: string | undefined,
): Promise<ReplyOf<"files"> | AsyncIterable<Buffer>> {
  const run = requireBranch(record);
  if (run.ended_at === null && run.git.head === null) {
    throw new WardenError(
      "conflict",
      `${runLabel(run)} is ${run.state}, and its ignored files are kept when it ends`,
      `wait for it with \`warden wait ${run.id}\``,
    );
  }
  requireSaved(run);
  const own = new RunFiles(dataDir, run);
  const index = await readKeptIndex(own);
  if (index === null && (run.git.kept?.files || run.git.kept?.dropped)) throw missing(run, own);
  const { files = [], dropped = [] } = index ?? {};
  if (wanted === undefined)
    return { files: files.map((file) => ({ path: file.path, size: file.size })), dropped };

  const name = path.posix.normalize(wanted);
  const file = files.find((each) => each.path === name);
  if (file && !(await own.has(path.join(own.folder.keptFiles, name)))) throw missing(run, own);
  if (file) return readKeptFile(own, file);
  const why = dropped.find(
    (each) => each.path === name || name.startsWith(each.path.replace(/\/?$/, "/")),
  )?.why;
  throw new WardenError(
    "not_found",
    `${runLabel(run)} kept no file ${JSON.stringify(abridge(wanted, 200))}${why ? `: it was dropped, as ${why}` : ""}`,
    `list its files with \`warden files ${run.id}\``,
  );
}

async function findKept(
  { dataDir, fleet }: Pick<WorkspaceServices, "dataDir" | "fleet">,
  runId: string | null,
): Promise<{ files: RunFiles; index: KeptIndex } | null> {
  const run = runId === null ? null : await fleet.find(runId);
  const files = run && new RunFiles(dataDir, run);
  const index = files && (await readKeptIndex(files));
  return files && index && { files, index };
}

/** A folder with only the kept files would take the place of all else that the archive has of the run. */
async function unarchive(files: RunFiles): Promise<void> {
  const { dir } = files.folder;
  const draft = `${dir}.draft`;
  await removeFolder(draft);
  await fs.mkdir(draft, { mode: PRIVATE_FOLDER });
  for await (const { name, read } of files.under(dir)) {
    await fs.mkdir(path.dirname(path.join(draft, name)), { recursive: true, mode: PRIVATE_FOLDER });
    await fs.writeFile(path.join(draft, name), read(), { mode: PRIVATE_FILE, flush: true });
  }
  await fs.rename(draft, dir);
}

function missing(run: RunRecord, { folder }: RunFiles): WardenError {
  return new WardenError(
    "not_found",
    `the kept files of ${runLabel(run)} are missing from ${folder.dir}, and are not in the archive`,
    "restore that folder, or the bundle of the day on which the run ended, from a backup",
  );
}
