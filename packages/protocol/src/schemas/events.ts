import * as z from "zod";
import type { FeedEventData, RunEventData } from "./event-data.ts";
import { Time } from "./fields.ts";

/** One member for each of `Type`, so that a test of `type` narrows `data`. */
export type EventOf<Data, Type extends keyof Data = keyof Data> = {
  [Each in Type]: { type: Each; data: Data[Each] };
}[Type];

export type RunEvent = { seq: number; time: string } & EventOf<RunEventData>;
export type FeedEvent = { seq: number; time: string; run_id: string; actor: string } & EventOf<FeedEventData>;

// On the wire both stay open to any type, because a later daemon may add one and its clients must pass over it.
const anyData = z.record(z.string(), z.unknown());

export const RunEvent = z
  .object({
    seq: z.int().describe("Counts from 1 in each run, with no gap."),
    time: Time,
    type: z.string(),
    data: anyData.describe("The schema `RunEventData` of the OpenAPI document has its fields for each type."),
  })
  .meta({ id: "RunEvent" }) as z.ZodType as z.ZodType<RunEvent, RunEvent>;

export const FeedEvent = z
  .object({
    seq: z.int().describe("Counts from 1 over all runs, with no gap."),
    time: Time,
    run_id: z.string(),
    type: z.string(),
    actor: z.string(),
    data: anyData.describe(
      "The schema `FeedEventData` of the OpenAPI document has its fields for each type.",
    ),
  })
  .meta({ id: "FeedEvent" }) as z.ZodType as z.ZodType<FeedEvent, FeedEvent>;
