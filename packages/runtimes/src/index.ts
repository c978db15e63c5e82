export { View } from "./boxed/view.ts";
export { BwrapRuntime } from "./bwrap/bwrap-runtime.ts";
export { DockerRuntime, dockerSocketOf } from "./docker/docker-runtime.ts";
export { installationOf, LABELS, labelsOf } from "./labels.ts";
export { LocalRuntime } from "./local/local-runtime.ts";
export { attemptOfSession, markOf, runOfMark, sessionName } from "./local/names.ts";
export { Rescue, type RescuedRun } from "./local/rescue.ts";
export type { Sight } from "./local/sight.ts";
export type * from "./runtime.ts";
