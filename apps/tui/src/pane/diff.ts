import { setTimeout as sleep } from "node:timers/promises";
import { describeNoChange } from "@warden/presentation";
import { type Change, isSettled } from "@warden/protocol";
import type { Paragraph } from "../text/paragraph.ts";
import { parsePatch } from "./parse-patch.ts";
import { type Following, type Reading, remark } from "./source.ts";

const MOST_CHARACTERS = 512 * 1024;
const REFRESH_MS = 3000;

interface Wanted {
  id: string;
  /** If the tip is another by now, the diff is refused. */
  head?: string;
  isSettled: boolean;
  ifEmpty: string;
}

export async function followDiff({ run, ...reading }: Following): Promise<void> {
  if (!run.git) return reading.show(() => remark("This run has no branch of its own, so it has no diff."));
  const ifEmpty = `${describeNoChange(run).replace(/^i/, "I")}.`;
  await keepReading(reading, { id: run.id, isSettled: isSettled(run.state), ifEmpty });
}

/** Of a change at rest, it shows the very commit that a decision would be about. */
export function followChangeDiff(reading: Reading, { id, state, reason, head }: Change): Promise<void> {
  const isAtRest = state === "ready" || (state === "blocked" && reason !== "interrupted");
  const shown = isAtRest && reason !== "delivery_failed" ? (head ?? undefined) : undefined;
  return keepReading(reading, { id, head: shown, isSettled: isAtRest, ifEmpty: "It changes no file." });
}

async function keepReading(reading: Reading, wanted: Wanted): Promise<void> {
  const { signal, show } = reading;
  for (; ; await sleep(REFRESH_MS, null, { signal })) {
    const paragraphs = await readDiff(reading, wanted);
    show(() => paragraphs);
    if (wanted.isSettled) return;
  }
}

async function readDiff({ client, signal }: Reading, wanted: Wanted): Promise<Paragraph[]> {
  const { id, head, ifEmpty } = wanted;
  const decoder = new TextDecoder();
  let patch = "";
  for await (const chunk of (await client.open("diff", { id, query: { head }, signal })).body) {
    patch += decoder.decode(chunk, { stream: true });
    if (patch.length > MOST_CHARACTERS)
      return [...parsePatch(patch), ...remark(`… \`warden diff ${id}\` has all of it`)];
  }
  return patch === "" ? remark(wanted.isSettled ? ifEmpty : "No file is changed yet.") : parsePatch(patch);
}
