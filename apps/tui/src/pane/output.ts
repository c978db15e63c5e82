import { abridge } from "@warden/base";
import { readLogs } from "@warden/client";
import { isSettled, type Run } from "@warden/protocol";
import { type Style, span } from "../text/line.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { type Following, LONGEST_LINE, remark } from "./source.ts";

const KEPT_LINES = 1000;
const KEPT_CHARACTERS = 256 * 1024;

/** By how an agent's transcript introduces each kind of entry. */
const TRANSCRIPT: [RegExp, Style][] = [
  [/^ {0,8}> /, "cyan"],
  [/^ {2,8}\| ?/, "dim"],
  [/^ {2,8}! |^\[error\] /, "red"],
  [/^ {0,8}\? /, "yellow"],
  [/^< /, "green"],
  [/^\[(warden|stdout|stderr)\] /, "dim"],
];

export async function followOutput({ client, run, signal, show }: Following): Promise<void> {
  const decoder = new TextDecoder();
  let text = "";
  const read = (): Paragraph[] => paragraphsOf(text, run);
  if (!isSettled(run.state)) show(read);
  for await (const chunk of readLogs(client, run.id, { follow: true, tail: KEPT_LINES, signal })) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > 2 * KEPT_CHARACTERS) text = text.slice(-KEPT_CHARACTERS);
    show(read);
  }
  show(read);
}

function paragraphsOf(text: string, { id, state, command }: Run): Paragraph[] {
  if (text === "") return remark(isSettled(state) ? "It printed nothing." : "No output yet.");
  const lines = text.replace(/\n$/, "").split("\n");
  const isPartial = lines.length >= KEPT_LINES || text.length >= KEPT_CHARACTERS;
  const paragraphs = lines.slice(-KEPT_LINES).map((line) => {
    // A progress bar draws over itself, and only its last state is worth a row.
    const text = abridge(line.split("\r").findLast(Boolean) ?? "", LONGEST_LINE);
    return command ? { text } : transcriptEntry(text);
  });
  return [...(isPartial ? remark(`… \`warden logs ${id}\` has all of it`) : []), ...paragraphs];
}

function transcriptEntry(text: string): Paragraph {
  const [pattern, style] = TRANSCRIPT.find(([each]) => each.test(text)) ?? [];
  const lead = pattern?.exec(text)?.[0] ?? "";
  return { lead: [span(lead, style)], text: text.slice(lead.length), style };
}
