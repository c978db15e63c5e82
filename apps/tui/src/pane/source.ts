import type { Client } from "@warden/client";
import type { Run } from "@warden/protocol";
import type { Paragraph } from "../text/paragraph.ts";

/** What a function is given to keep one view of a run up to date. It resolves when that can change no more. */
export interface Following {
  client: Client;
  run: Run;
  signal: AbortSignal;
  /** May be called at any rate: `read` runs only when a frame is drawn. */
  show(read: () => Paragraph[]): void;
}

export type Reading = Omit<Following, "run">;

export const LONGEST_LINE = 4000;

export function remark(text: string): Paragraph[] {
  return [{ text, style: "dim" }];
}
