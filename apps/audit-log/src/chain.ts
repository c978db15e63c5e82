import { createHash } from "node:crypto";

/** The `prev` of the first line, and the head of an empty log. */
export const GENESIS = "0".repeat(64);

export interface Link {
  seq: number;
  /** These two are null in the place of a lost entry. */
  time: string | null;
  run_id: string | null;
  prev: string;
  hash: string;
}

const SEAL = /^,"hash":"([0-9a-f]{64})"\}$/;
const SEAL_BYTES = ',"hash":""}'.length + GENESIS.length;

/** The hash is last, and covers the line's exact bytes before it, `prev` among them. */
export function seal(entry: { seq: number }, prev: string): { line: string; hash: string } {
  const body = JSON.stringify({ ...entry, prev }).slice(0, -1);
  const hash = sha256(body);
  return { line: `${body},"hash":"${hash}"}\n`, hash };
}

/** Null unless the line is as it was sealed. */
export function unseal(line: Buffer): Link | null {
  const hash = SEAL.exec(line.subarray(-SEAL_BYTES).toString("latin1"))?.[1];
  if (hash !== sha256(line.subarray(0, -SEAL_BYTES))) return null;
  try {
    return JSON.parse(line.toString());
  } catch {
    return null;
  }
}

function sha256(bytes: string | Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}
