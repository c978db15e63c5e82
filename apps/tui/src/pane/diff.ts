import { setTimeout as sleep } from "node:timers/promises";
import { abridge, visibleText } from "@warden/base";
import { describeNoChange } from "@warden/presentation";
import { isSettled } from "@warden/protocol";
import type { Style } from "../text/line.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { type Following, LONGEST_LINE, remark } from "./source.ts";

const MOST_CHARACTERS = 512 * 1024;
const REFRESH_MS = 3000;
const STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

export async function followDiff(following: Following): Promise<void> {
  const { run, signal, show } = following;
  if (!run.git) return show(() => remark("This run has no branch of its own, so it has no diff."));
  for (; ; await sleep(REFRESH_MS, null, { signal })) {
    const paragraphs = await readDiff(following);
    show(() => paragraphs);
    if (isSettled(run.state)) return;
  }
}

async function readDiff({ client, run, signal }: Following): Promise<Paragraph[]> {
  const decoder = new TextDecoder();
  let patch = "";
  for await (const chunk of (await client.open("diff", { id: run.id, signal })).body) {
    patch += decoder.decode(chunk, { stream: true });
    if (patch.length > MOST_CHARACTERS)
      return [...paragraphsOf(patch), ...remark(`… \`warden diff ${run.id}\` has all of it`)];
  }
  return patch === ""
    ? remark(
        isSettled(run.state) ? `${describeNoChange(run).replace(/^i/, "I")}.` : "No file is changed yet.",
      )
    : paragraphsOf(patch);
}

function paragraphsOf(patch: string): Paragraph[] {
  let isInHunk = false;
  return patch
    .replace(/\n$/, "")
    .split(/\r?\n/)
    .flatMap((line): Paragraph[] => {
      // Someone decides on this text, so nothing in it is hidden.
      const text = visibleText(abridge(line, LONGEST_LINE));
      if (line.startsWith("diff ")) {
        isInHunk = false;
        return [{ text: text.replace(/^diff --git a\/(.*) b\/\1$/, "$1"), style: "bold" }];
      }
      isInHunk ||= line.startsWith("@@");
      if (isInHunk) return [{ text, style: STYLES[line.charAt(0)] }];
      return /^(index|---|\+\+\+) /.test(line) ? [] : [{ text, style: "dim" }];
    });
}
