import type { Client } from "@warden/client";
import type { Run } from "@warden/protocol";
import type { Paragraph } from "../text/paragraph.ts";

export interface Following {
  client: Client;
  run: Run;
  signal: AbortSignal;
  /** May be called at any rate: `read` runs only when a frame is drawn. */
  show(read: () => Paragraph[]): void;
}

/** Keeps one view of a run up to date, and resolves when it can change no more. */
export type Source = (following: Following) => Promise<void>;

export const LONGEST_LINE = 4000;

export function remark(text: string): Paragraph[] {
  return [{ text, style: "dim" }];
}
