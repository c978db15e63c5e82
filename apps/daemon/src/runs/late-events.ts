import type { RunEvent } from "@warden/protocol";
import type { ClosedRunAction } from "./history.ts";
import type { RunRecord } from "./record.ts";
import { amend } from "./transitions.ts";
import { withActor } from "./with-actor.ts";

/**
 * For `Fleet.amendClosed`, the one way to add an event to a closed run. Such events are kept in the record, so they are
 * stored together with the change that they tell of, and a closed run's files never change, in whichever tier they lie.
 */
export function withLateEvent(record: RunRecord, { actor, ...action }: ClosedRunAction): RunRecord {
  const event = { time: new Date().toISOString(), ...withActor(action, actor) };
  return amend(record, { internal: { lateEvents: [...(record.internal.lateEvents ?? []), event] } });
}

/** Numbers a closed run's late events so that they follow the `count` events of its file. */
export function lateEventsOf(record: RunRecord, count: number): RunEvent[] {
  return (record.internal.lateEvents ?? []).map((event, index) => ({ seq: count + index + 1, ...event }));
}
