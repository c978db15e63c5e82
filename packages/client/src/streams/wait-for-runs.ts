import { WardenError } from "@warden/base";
import { isSettled, type Run } from "@warden/protocol";
import type { Client } from "../client.ts";
import { fleetEvents } from "./fleet-events.ts";
import type { FollowOptions } from "./reconnecting.ts";

export interface WaitOptions extends FollowOptions {
  /** Told of each run once at first, and then at each change. */
  onRun?(run: Run): void;
  /** Ends the wait for a run that is still open. */
  isEnough?(run: Run): boolean;
}

/** Until each is closed or interrupted. `"open"` means those that are open now. */
export async function waitForRuns(
  client: Client,
  ids: string[] | "open",
  options: WaitOptions,
): Promise<Run[]> {
  const { signal, onRun, isEnough } = options;
  let wanted = ids === "open" ? null : [...new Set(ids)];
  let pending = new Set(wanted);
  const settled = new Map<string, Run>();

  function note(run: Run): void {
    if (!pending.has(run.id)) return;
    onRun?.(run);
    if (!isSettled(run.state) && !isEnough?.(run)) return;
    pending.delete(run.id);
    settled.set(run.id, run);
  }

  const run = wanted?.length === 1 ? wanted[0] : undefined;
  for await (const { type, data } of fleetEvents(client, { ...options, run })) {
    if (type === "error") throw WardenError.fromBody(data);
    if (type === "run") note(data);
    if (type === "snapshot") {
      const open = new Map(data.runs.map((each) => [each.id, each]));
      if (!wanted) {
        wanted = [...open.keys()];
        pending = new Set(wanted);
      }
      // One that the snapshot lacks has closed already.
      for (const id of pending) note(open.get(id) ?? (await client.call("getRun", { id, signal })));
    }
    if (wanted && pending.size === 0) break;
  }
  return (wanted ?? []).flatMap((id) => settled.get(id) ?? []);
}
