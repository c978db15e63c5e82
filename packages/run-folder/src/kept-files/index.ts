export { addKeptFiles } from "./add.ts";
export { type Candidates, keepFiles } from "./keep.ts";
export { type LeftInPod, writeLeftInPod } from "./left-in-pod.ts";
export { type KeptIndex, readKeptFile, readKeptIndex, restoreKeptFiles } from "./read.ts";
export { isAsSetUp, readSetupFiles, watchSetup } from "./setup-files.ts";
