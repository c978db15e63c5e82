import fs from "node:fs";
import type { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { lockStoreFolder } from "@warden/locking";
import type { Finding } from "@warden/protocol";
import type { Tuning } from "./collection/collection.ts";
import { assertOpenable, openCollections } from "./collection/open-all.ts";
import { StoreDamage, toStoreError } from "./damage.ts";
import { realDisk } from "./disk.ts";
import { documentsOf } from "./engine/documents.ts";
import { Engine } from "./engine/engine.ts";
import { Upkeep } from "./engine/upkeep.ts";
import { toEntry } from "./entries.ts";
import { RUN_COLLECTIONS } from "./format/manifest.ts";
import { GroupCommit } from "./runs/group-commit.ts";
import { listRuns } from "./runs/list-runs.ts";
import { RunState } from "./runs/run-state.ts";
import type { DocumentCollection, Store } from "./store.ts";

export interface StoreOptions extends Partial<Tuning> {
  dataDir: DataDir;
  /** Called once, when the open store has found damage and closed its files. */
  onDamage?(findings: Finding[]): void;
}

export interface EmbeddedStore<Run, Transition> extends Store<Run, Transition> {
  readonly dataDir: DataDir;
  /** Why writes are being refused, until the store finds that it can write again. */
  writeFailure(): WardenError | null;
  /** Holds writes back, but not reads, while `task` looks at the files. */
  whileStill<Result>(task: () => Promise<Result>): Promise<Result>;
  /** For damage that was found from outside. It has the same effect as damage found by a read. */
  degrade(findings: Finding[]): Promise<void>;
}

/** A name added here is created in existing stores at their next start. */
export const DOCUMENT_COLLECTIONS = Object.keys({
  settings: true,
  projects: true,
  schedules: true,
} satisfies Record<DocumentCollection, true>);

/** Opening rewrites LevelDB's files and checks only the newest lines, so verify the store first. */
export async function openStore<Run, Transition>(
  options: StoreOptions,
): Promise<EmbeddedStore<Run, Transition>> {
  const engine = await startEngine(options).catch((error) => Promise.reject(toStoreError(error)));
  const runs = await engine
    .read(() => new RunState(engine))
    .catch((error) => engine.close(async () => {}).then(() => Promise.reject(error)));
  const commits = new GroupCommit(runs);
  const upkeep = new Upkeep(engine, runs, ["agents", ...DOCUMENT_COLLECTIONS]);
  upkeep.schedule();

  return {
    dataDir: options.dataDir,
    saveRuns: (changes) => commits.save(changes).finally(upkeep.schedule),
    getRun: (id) =>
      engine.read(() => {
        const line = runs.find(id);
        return line && toEntry<Run>(line);
      }),
    listRuns: (query, show) => engine.read(() => listRuns(runs, query, show)),
    findRunIds: (prefix, limit) => engine.read(() => runs.findIds(prefix, limit)),
    readFeed: (after, limit) => engine.read(() => runs.feed.read<Transition>(after, limit)),
    documents: (collection) => documentsOf(engine, collection, upkeep.schedule),
    writeFailure: () => engine.writeFailure,
    whileStill: (task) =>
      engine.withLock(async () => {
        await engine.recover();
        return task();
      }),
    degrade: (findings) => engine.degrade(new StoreDamage(findings)),
    close(): Promise<void> {
      upkeep.stop();
      return engine.close(() => runs.settle());
    },
  };
}

export async function startEngine({ dataDir, onDamage, ...tuning }: StoreOptions): Promise<Engine> {
  const { disk = realDisk, segmentBytes = 8 << 20, compactBytes = 1 << 20 } = tuning;
  if (!fs.existsSync(dataDir.store)) {
    assertOpenable(dataDir);
    fs.mkdirSync(dataDir.store, { recursive: true, mode: 0o700 });
  }
  const lock = await lockStoreFolder(dataDir, "exclusive");
  try {
    const names = [...RUN_COLLECTIONS, ...DOCUMENT_COLLECTIONS];
    return new Engine(
      await openCollections(dataDir, { disk, segmentBytes, compactBytes }, names),
      lock,
      onDamage,
    );
  } catch (error) {
    lock.release();
    throw error;
  }
}
