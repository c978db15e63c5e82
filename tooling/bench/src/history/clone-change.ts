import { locateDataDir } from "@warden/base/data-dir";
import { openStore } from "@warden/store";
import type { Warden } from "../warden.ts";
import { cloneId } from "./clone-run.ts";

/** Stops the daemon, and stores copies of a change of one run. `adapt` is given each record's JSON. It makes no branches. */
export async function cloneChange(
  warden: Warden,
  id: string,
  count: number,
  adapt = (json: string, _nth: number): string => json,
): Promise<string[]> {
  await warden.run("daemon", "stop");
  const ids = Array.from({ length: count }, (_, nth) => cloneId(nth));
  const clonesOf = <Value>(original: Value | null): Value[] =>
    ids.map((clone, nth) => JSON.parse(adapt(JSON.stringify(original).replaceAll(id, clone), nth)));
  const store = await openStore({ dataDir: locateDataDir(warden.dataDir) });
  try {
    const documents = store.documents("changes");
    await store.saveRuns(
      clonesOf(await store.getRun(id)).map((entry) => ({ entry, closed: true, transitions: [] })),
    );
    await documents.put(...clonesOf(await documents.get(id)));
  } finally {
    await store.close();
  }
  return ids;
}
