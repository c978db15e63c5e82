export { attachRun } from "./attach.ts";
export { openEditor } from "./editor.ts";
export { type Destination, describeVisit, type VisitResult } from "./visit.ts";
export { execInWorkspace, openShell } from "./workspace.ts";
