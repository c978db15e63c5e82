export { attachRun } from "./attach.ts";
