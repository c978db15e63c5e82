import fs from "node:fs";
import path from "node:path";
import type { RepairReport } from "@warden/protocol";
import {
  inspectStore,
  MANIFEST_FILE,
  realDisk,
  replaceFile,
  type StoreState,
  writeManifest,
} from "@warden/store/internals";
import { handOver } from "../files.ts";
import { collectionsOf, examineStore } from "../verifier/examine-store.ts";
import type { Verdict } from "../verifier/job.ts";
import { removeAbandonedScratch } from "../verifier/scratch.ts";
import type { VerifyOptions } from "../verify-store.ts";
import { createBackup, extendBackup } from "./backup.ts";
import { assertChoicesApply, decideWork, type Permissions, type Work } from "./decide.ts";
import { install } from "./install.ts";
import { type Journal, readJournal, removeJournal, writeJournal } from "./journal.ts";
import { prepareCollections } from "./prepare.ts";
import { repairReportOf } from "./repair-report.ts";

type Options = VerifyOptions & Permissions;

/** The procedure itself. The caller holds the locks. */
export async function repair(options: Options, backupParent: string): Promise<RepairReport> {
  const { dataDir, onProgress } = options;
  inspectStore(dataDir);
  removeAbandonedScratch(dataDir);
  const resumed = fs.existsSync(dataDir.repairJournal);
  let journal = readJournal(dataDir);
  if (journal) await installPending(options, journal);

  let { state, verdicts } = await look(options);
  if (!resumed) assertChoicesApply(verdicts, options.keep);
  const work = decideWork(state, verdicts, options);
  if (work.items.length > 0) {
    journal = await backUp(options, work, journal, backupParent);
    await carryOut(options, state, work, journal, resumed);
    ({ state, verdicts } = await look(options));
  }

  const report = repairReportOf(dataDir, { state, verdicts, journal, resumed });
  if (journal) {
    onProgress?.({ step: "report" });
    fs.mkdirSync(journal.backup, { recursive: true, mode: 0o700 });
    await replaceFile(
      realDisk,
      path.join(journal.backup, "repair-report.json"),
      `${JSON.stringify(report, null, 2)}\n`,
    );
    handOver(dataDir, journal.backup);
  }
  if (journal || resumed) {
    onProgress?.({ step: "journal" });
    await removeJournal(dataDir);
  }
  return report;
}

async function look(options: Options): Promise<{ state: StoreState; verdicts: Verdict[] }> {
  const state = inspectStore(options.dataDir);
  return {
    state,
    verdicts: state.kind === "new" ? [] : await examineStore(options, state, { keep: options.keep }),
  };
}

async function backUp(options: Options, work: Work, begun: Journal | null, parent: string): Promise<Journal> {
  const { dataDir, onProgress } = options;
  const items = [...new Set([MANIFEST_FILE, ...work.items])].filter((item) => !begun?.saved.includes(item));
  if (begun) await extendBackup(dataDir, begun.backup, items, onProgress);
  const backup = begun?.backup ?? (await createBackup(dataDir, parent, items, onProgress));
  const rewroteManifest = Boolean(begun?.rewroteManifest) || work.items.includes(MANIFEST_FILE);
  return {
    backup,
    saved: [...(begun?.saved ?? []), ...items],
    rewroteManifest,
    pending: [],
    done: begun?.done ?? [],
  };
}

async function carryOut(
  options: Options,
  state: StoreState,
  work: Work,
  journal: Journal,
  resumed: boolean,
): Promise<void> {
  const { dataDir, onProgress } = options;
  const writeItsManifest = async (): Promise<void> => {
    await writeManifest(realDisk, dataDir.store, collectionsOf(state));
    handOver(dataDir, path.join(dataDir.store, MANIFEST_FILE));
  };
  try {
    onProgress?.({ step: "journal" });
    await writeJournal(dataDir, journal);
    // Without store.json, the half-made collections of a missing store would pass for a foreign format.
    if (state.kind === "missing") await writeItsManifest();
    journal.pending = await prepareCollections(options, state, work.collections, journal.backup);
  } catch (error) {
    if (!resumed) await abandon(options, journal);
    throw error;
  }
  onProgress?.({ step: "journal" });
  await writeJournal(dataDir, journal);
  if (work.items.includes(MANIFEST_FILE)) await writeItsManifest();
  await installPending(options, journal);
}

// No record has changed, so there is nothing to finish, and the backup only takes room that may be short.
async function abandon({ dataDir }: Options, journal: Journal): Promise<void> {
  await removeJournal(dataDir);
  fs.rmSync(journal.backup, { recursive: true, force: true });
}

async function installPending({ dataDir, onProgress }: Options, journal: Journal): Promise<void> {
  for (const step of journal.pending) {
    await install(dataDir, step, onProgress);
    journal.pending = journal.pending.slice(1);
    journal.done = [...journal.done, step];
    onProgress?.({ step: "journal" });
    await writeJournal(dataDir, journal);
  }
}
