import fs from "node:fs";
import { badInput } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { realDisk, replaceFile } from "./disk.ts";
import { readSmallFile, seal, unseal } from "./format/sealed.ts";

/** Says that a data directory's records are in Postgres, and in which store. */
export interface Binding {
  id: string;
  /** Where that store was last found. It may move. */
  place: string;
}

export function readBinding({ storeBinding }: DataDir): Binding | null {
  if (!fs.existsSync(storeBinding)) return null;
  const binding = unseal<Binding>(readSmallFile(storeBinding));
  if (binding) return binding;
  throw badInput(
    `${storeBinding}, which names this data directory's store in Postgres, is damaged`,
    "see that store_url names the right database, move any old agents-db away, and delete that file",
  );
}

export async function bind(dataDir: DataDir, { id, place }: Binding): Promise<void> {
  const known = readBinding(dataDir);
  if (known?.id === id && known.place === place) return;
  await replaceFile(realDisk, dataDir.storeBinding, `${seal({ id, place })}\n`);
}

/** To be asked before the embedded store is looked at: it would be missing, or out of date. */
export function assertEmbedded(dataDir: DataDir): void {
  const binding = readBinding(dataDir);
  if (!binding) return;
  throw badInput(
    `the records of ${dataDir.root} are in Postgres at ${binding.place}, but no store URL is set`,
    "set `store_url` in config.yaml, or WARDEN_STORE_URL",
  );
}

/** To be asked before Postgres is looked at. */
export function assertNotEmbedded(dataDir: DataDir): void {
  if (readBinding(dataDir) || !fs.existsSync(dataDir.store)) return;
  throw badInput(
    `a store URL is set, but the records of ${dataDir.root} are in its embedded store`,
    "copy them with `warden store copy-to-postgres`, or unset `store_url` and WARDEN_STORE_URL",
  );
}

/** `id` is null for a database that has no store yet. A data directory with no binding may adopt any store. */
export function assertBelongs(dataDir: DataDir, id: string | null, place: string): void {
  const binding = readBinding(dataDir);
  const isUsed = binding !== null || fs.existsSync(dataDir.runs);
  if (id === null ? !isUsed : (binding?.id ?? id) === id) return;
  const last = binding ? `, which was last at ${binding.place}` : "";
  throw badInput(
    `Postgres at ${place} holds ${id === null ? "no store" : "another store"}, and ${dataDir.root} has been used with one${last}`,
    "correct the store URL, or restore the database from its backup; to start afresh, use a new data directory",
  );
}
