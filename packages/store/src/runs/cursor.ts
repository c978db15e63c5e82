import { crc32 } from "node:zlib";
import { badInput } from "@warden/base";
import { seal, unseal } from "../format/sealed.ts";
import type { RunQuery } from "../store.ts";

export function encodeCursor(query: RunQuery, place: string): string {
  return Buffer.from(seal({ of: orderOf(query), place })).toString("base64url");
}

/** The place after which the page starts, or null for the first page. */
export function decodeCursor(query: RunQuery): string | null {
  if (query.cursor === undefined) return null;
  try {
    const fields = unseal<{ of: unknown; place: unknown }>(Buffer.from(query.cursor, "base64url").toString());
    if (fields?.of === orderOf(query) && typeof fields.place === "string") return fields.place;
  } catch {
    // It has a right checksum, yet is not JSON.
  }
  throw badInput(
    "the cursor is not one that this listing gave",
    "pass `next_cursor` unchanged with the same filters, or leave it out to start from the first page",
  );
}

function orderOf({ by, order }: RunQuery): number {
  return crc32(`${order} ${by}`);
}
