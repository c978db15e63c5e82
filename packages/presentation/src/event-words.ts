import { abridge, plainLine } from "@warden/base";
import type { RunEvent } from "@warden/protocol";

const MAX_VALUE = 200;

/** An event's data on one line: what it says, and the rest as `key=value`. */
export function describeEvent({ data }: RunEvent): { gist: string; rest: string } {
  const { state, text, ...others } = data;
  const gist = [state, text].filter((value) => value !== undefined).map(brief);
  const pairs = Object.entries(others)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `${plainLine(key)}=${brief(value)}`);
  return { gist: gist.join(" "), rest: pairs.join(" ") };
}

function brief(value: unknown): string {
  return abridge(plainLine(typeof value === "string" ? value : JSON.stringify(value)), MAX_VALUE);
}
