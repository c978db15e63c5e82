import type { RunEvent } from "@warden/protocol";
import type { RunAction } from "./fleet.ts";
import type { RunRecord } from "./record.ts";
import { amend } from "./transitions.ts";

/**
 * For `Fleet.amendClosed`, the one way to add an event to a closed run. Such events are kept in the record, so they are
 * stored together with the change that they tell of, and a closed run's files never change, in whichever tier they lie.
 */
export function withLateEvent(record: RunRecord, { type, actor, data }: RunAction): RunRecord {
  const event = { time: new Date().toISOString(), type, data: { ...data, actor } };
  return amend(record, { internal: { lateEvents: [...(record.internal.lateEvents ?? []), event] } });
}

/** They follow the `count` events of the run's file. */
export function lateEventsOf(record: RunRecord, count: number): RunEvent[] {
  return (record.internal.lateEvents ?? []).map((event, index) => ({ seq: count + index + 1, ...event }));
}
