// How runs are stored, for the benchmarks, which make a long history without living through it.
export { allRuns } from "./all-runs.ts";
export type { FeedItem } from "./history.ts";
export { INDEX, toEntry } from "./indexes.ts";
export type { RunRecord, RunStore } from "./record.ts";
