import type { EventOf, FeedEvent, FeedEventData } from "@warden/protocol";

/** A change of state, which is stored with no `type`, or a step of delivery between two such changes. */
export type HistoryEvent =
  { type?: undefined; data: FeedEventData["state"] } | EventOf<FeedEventData, "delivery">;

export type StateChange = HistoryEvent & {
  /** Counts from 1. */
  number: number;
  time: string;
  actor: string;
};

/** The CRC-32 of the first `bytes` of a run's event file, which tell of its changes up to the number `change`. */
export interface EventsChecksum {
  change: number;
  bytes: number;
  crc: number;
}

export type FeedItem = Pick<FeedEvent, "time" | "run_id" | "actor"> & EventOf<FeedEventData>;

/** Something that was done to a run, other than a change of state. */
export type RunAction = { actor: string } & EventOf<Omit<FeedEventData, "state">>;
export type ClosedRunAction = { actor: string } & EventOf<FeedEventData, "delivery" | "verdict">;

/** The actor that is recorded when the daemon acts by itself. */
export const WARDEN = "warden";
