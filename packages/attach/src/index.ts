export { type Attachment, attachRun } from "./attach.ts";
