export { type Candidates, keepFiles } from "./keep.ts";
export { type KeptIndex, readKeptFile, readKeptIndex, restoreKeptFiles } from "./read.ts";
export { watchSetup } from "./setup-files.ts";
