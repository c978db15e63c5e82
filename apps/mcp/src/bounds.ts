import { abridge } from "@warden/base";
import { LIMITS } from "@warden/protocol";

export const REPLY_BYTES: number = LIMITS.mcpReplyBytes;

const TEXT_LIMITS = [16_000, 4000, 1000, 300];

function fits(reply: unknown): boolean {
  return Buffer.byteLength(JSON.stringify(reply)) <= REPLY_BYTES;
}

/** Cuts long texts and lists, no further than it must. */
export function bounded<Value>(value: Value): Value {
  let cut = value;
  for (const limit of TEXT_LIMITS) if (!fits(cut)) cut = shortened(value, limit);
  return cut;
}

/** Each text that is cut says so. A list keeps a tenth as many items as a text keeps characters. */
export function shortened<Value>(value: Value, limit: number): Value {
  if (typeof value === "string") {
    return (
      value.length <= limit ? value : `${abridge(value, limit)} [cut from ${value.length} characters]`
    ) as Value;
  }
  if (Array.isArray(value)) {
    const kept = value.slice(0, limit / 10).map((item) => shortened(item, limit));
    const isMarked = kept.length < value.length && typeof value[0] === "string";
    return (isMarked ? [...kept, `[cut from ${value.length} items]`] : kept) as Value;
  }
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, shortened(each, limit)]),
  ) as Value;
}

/** As many from the start as fit in a reply, and at least one. */
export function firstThatFit<Item>(items: Item[], maxBytes = REPLY_BYTES): Item[] {
  let bytes = 0;
  return items.filter((item, index) => {
    bytes += Buffer.byteLength(JSON.stringify(item)) + 1;
    return index === 0 || bytes <= maxBytes;
  });
}
