import { badInput, messageOf } from "@warden/base";
import { type FrontedKey, type ModelRoute, readKey } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";

/** A login with less left is renewed before the pod gets its token. */
const NEEDED_MS = 2 * 60 * 60_000;

/** A pod's gateway can neither read the host's files nor run its commands, so it gets each key as it is now. */
export async function fixKeys(routes: ModelRoute[], outbound: Environment): Promise<ModelRoute[]> {
  const fixed = new Map<FrontedKey, FrontedKey>();
  const failures: string[] = [];
  for (const key of new Set(routes.flatMap(({ keys }) => keys))) {
    try {
      const value = await readKey(key.source, { rejected: null, outbound, neededMs: NEEDED_MS });
      fixed.set(key, { ...key, source: { kind: "fixed", value } });
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  // A login that has lapsed must not stop a run that has another key.
  if (fixed.size === 0 && failures.length > 0) throw badInput(failures.join("; "), "then retry the run");
  return routes.map((route) => ({ ...route, keys: route.keys.flatMap((key) => fixed.get(key) ?? []) }));
}
