import type { Tokens } from "../prices.ts";
import { asFields, asNumber } from "./fields.ts";

/** `names` are the harness's for the four counts. One that it leaves out is 0. */
export function readTokens(usage: unknown, names: Record<keyof Tokens, string>): Tokens {
  const count = (kind: keyof Tokens): number => asNumber(asFields(usage)[names[kind]]) ?? 0;
  return {
    input: count("input"),
    output: count("output"),
    cacheRead: count("cacheRead"),
    cacheWrite: count("cacheWrite"),
  };
}
