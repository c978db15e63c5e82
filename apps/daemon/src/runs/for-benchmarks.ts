// How runs are stored, for the benchmarks, which make a long history without living through it.
export { allRuns } from "./all-runs.ts";
export { INDEX, toEntry } from "./indexes.ts";
export type { FeedItem, RunRecord, RunStore } from "./record.ts";
