// How runs are stored, for the benchmarks, which make a long history without living through it.
export { allRuns } from "./fleet/all-runs.ts";
export { INDEX, toEntry } from "./fleet/indexes.ts";
export type { FeedItem, RunRecord, RunStore } from "./fleet/record.ts";
