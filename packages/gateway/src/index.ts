export { Gateway } from "./gateway.ts";
export type * from "./plan.ts";
