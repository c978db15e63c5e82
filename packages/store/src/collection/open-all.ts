import fs from "node:fs";
import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import type { Finding } from "@warden/protocol";
import { finding, StoreDamage } from "../damage.ts";
import { allOrFirstError } from "../disk.ts";
import { inspectStore, MANIFEST_FILE, type StoreState, writeManifest } from "../format/manifest.ts";
import { Collection, type Tuning } from "./collection.ts";
import { createCollection, createStore } from "./create.ts";

/** Opens these collections, creating the store on a first start, and those that an older release lacked. */
export async function openCollections(
  dataDir: DataDir,
  tuning: Tuning,
  names: string[],
): Promise<Map<string, Collection>> {
  const state = assertOpenable(dataDir);
  if (state.kind === "new") await createStore(tuning.disk, dataDir.store, names);
  if (state.kind === "present") await addCollections(dataDir, tuning, state.listed ?? [], names);

  const collections = new Map<string, Collection>();
  const open = async (name: string): Promise<void> => {
    collections.set(name, await Collection.open(tuning, path.join(dataDir.store, name)));
  };
  try {
    await allOrFirstError(names.map(open));
    assertInStep(collections);
    await allOrFirstError([...collections.values()].map((collection) => collection.tidy()));
    return collections;
  } catch (error) {
    await Promise.all([...collections.values()].map((collection) => collection.close()));
    throw error;
  }
}

export function assertOpenable(dataDir: DataDir): StoreState {
  const state = inspectStore(dataDir);
  const findings = storeFindings(dataDir, state);
  if (findings.length > 0) throw new StoreDamage(findings);
  return state;
}

/** What is wrong with the store as a whole. */
export function storeFindings(dataDir: DataDir, state: StoreState): Finding[] {
  const findings: Finding[] = [];
  if (fs.existsSync(dataDir.repairJournal)) {
    const unfinished = finding(
      "repair_unfinished",
      {},
      "a repair was interrupted; finish it by running it again",
    );
    findings.push({ ...unfinished, file: path.basename(dataDir.repairJournal) });
  }
  if (state.kind === "missing") {
    findings.push(
      finding("store_missing", {}, "the store is missing, but this data directory has been used"),
    );
  }
  if (state.kind === "present" && !state.listed) {
    findings.push(finding("manifest_damaged", { file: MANIFEST_FILE }, "the file is missing or altered"));
  }
  return findings;
}

export function behindFinding(collection: string, seq: number, witness: string, needed: number): Finding {
  const message = `it ends at line ${seq}, but ${witness} relies on line ${needed}; was it restored alone?`;
  return finding("collection_behind", { collection }, message);
}

// A folder that is there but not listed was made just before a crash, or store.json is an older copy.
async function addCollections(
  dataDir: DataDir,
  { disk }: Tuning,
  listed: string[],
  names: string[],
): Promise<void> {
  const added = names.filter((name) => !listed.includes(name));
  if (added.length === 0) return;
  for (const name of added) {
    if (!fs.existsSync(path.join(dataDir.store, name))) await createCollection(disk, dataDir.store, name);
  }
  await writeManifest(disk, dataDir.store, [...listed, ...added]);
}

function assertInStep(collections: Map<string, Collection>): void {
  for (const [witness, { view }] of collections) {
    for (const [name, needed] of Object.entries(view.head.needs)) {
      const seq = collections.get(name)?.view.head.last.seq ?? needed;
      if (seq < needed) throw new StoreDamage([behindFinding(name, seq, witness, needed)]);
    }
  }
}
