import { locateDataDir } from "@warden/base/data-dir";
import { scratchDir } from "@warden/test-kit";
import { onTestFinished } from "vitest";
import { Database } from "../../src/postgres/index.ts";

export const databaseAt = (url, root = scratchDir()) => new Database(url, locateDataDir(root));

/** It closes with the test. */
export async function openIn(database, onDamage = undefined) {
  const store = await database.open(onDamage);
  onTestFinished(() => store.close());
  return store;
}
