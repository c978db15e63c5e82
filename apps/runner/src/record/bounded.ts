import { abridge } from "@warden/base";
import { LIMITS } from "@warden/protocol";
import type { Redactor } from "@warden/secrets";

const MAX_DEPTH = 12;
const COST_OF_A_VALUE = 16;

/** A copy of JSON data with no secret in it and a bounded size. Whatever is cut ends in an ellipsis. */
export function bounded<Value>(data: Value, redactor: Redactor): Value {
  let left: number = LIMITS.eventCharacters;

  function copyText(text: string): string {
    // It is redacted first, or the cut could leave half of a secret that no longer matches.
    const kept = abridge(redactor.text(text), Math.max(100, Math.min(LIMITS.eventTextCharacters, left)));
    left -= kept.length;
    return kept;
  }

  function copy(value: unknown, depth: number): unknown {
    left -= COST_OF_A_VALUE;
    if (typeof value === "string") return copyText(value);
    if (typeof value !== "object" || value === null) return value;
    if (depth > MAX_DEPTH) return "…";
    const entries: [string, unknown][] = [];
    for (const [key, each] of Object.entries(value)) {
      // The top level is the runner's own, and keeps its shape.
      if (depth > 0 && left <= 0) {
        entries.push(["…", "…"]);
        break;
      }
      entries.push([depth > 0 ? copyText(key) : key, copy(each, depth + 1)]);
    }
    return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
  }

  return copy(data, 0) as Value;
}
