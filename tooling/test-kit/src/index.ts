export * from "./harnesses.ts";
export { REPLY_USD } from "./model-server/anthropic.ts";
export * from "./model-server/server.ts";
export * from "./scratch.ts";
export * from "./until.ts";
