import { abridge, plainText } from "@warden/base";
import { type Client, readEvents, readLogs } from "@warden/client";
import type { Run } from "@warden/protocol";
import type { Checked } from "./check.ts";

/** All that the model is shown. */
export interface Evidence {
  task: string;
  outcome: Pick<Run, "state" | "reason" | "detail" | "exit_code">;
  transcript: ShownEvent[];
  /** Of a command, whose events say nothing of what it printed. */
  output?: string;
  diff: string | null;
  check?: { command: string; passed: boolean; output: string };
  abridged: boolean;
}

interface ShownEvent {
  seq: number;
  type: string;
  data: string;
}

/** In characters. Together they fit a context of 200,000 tokens. */
const MAX = { task: 20_000, event: 2000, transcript: 120_000, diff: 80_000, output: 10_000 };
const OUTPUT_LINES = 200;
// An earlier verdict would sway this one.
const NOT_SHOWN = new Set(["cost", "verdict"]);

export async function gatherEvidence(client: Client, run: Run, checked: Checked | null): Promise<Evidence> {
  const { id, state, reason, detail, exit_code } = run;
  let abridged = false;
  function cut(text: string, limit: number): string {
    abridged ||= text.length > limit;
    return abridge(text, limit);
  }

  // The start says what it set out to do and the end how that went, so it is the middle that goes.
  const transcript: ShownEvent[] = [];
  let size = 0;
  let middle = 0;
  for await (const { seq, type, data } of readEvents(client, id, {})) {
    if (NOT_SHOWN.has(type)) continue;
    const shown = { seq, type, data: cut(JSON.stringify(data), MAX.event) };
    transcript.push(shown);
    size += sizeOf(shown);
    if (size <= MAX.transcript / 3) middle = transcript.length;
    for (; size > MAX.transcript; abridged = true) size -= sizeOf(transcript.splice(middle, 1)[0]);
  }

  const task = cut(run.prompt ?? JSON.stringify(run.command), MAX.task);
  const diff = run.git?.head
    ? cut(await startOf((await client.open("diff", { id, query: { run: true } })).body, MAX.diff), MAX.diff)
    : null;
  return {
    task,
    outcome: { state, reason, detail, exit_code },
    transcript,
    diff,
    abridged,
    output: run.command ? await endOfOutput(client, id) : undefined,
    check: checked
      ? {
          command: checked.check.command,
          passed: checked.check.status === "passed",
          output: await outputOfCheck(client, checked.id),
        }
      : undefined,
  };
}

function sizeOf(event: ShownEvent | undefined): number {
  return JSON.stringify(event ?? "").length;
}

/** More than `limit` characters if there are more, and never all of a huge stream. */
async function startOf(chunks: AsyncIterable<Uint8Array>, limit: number): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of chunks) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > limit) break;
  }
  return text;
}

async function outputOfCheck(client: Client, id: string): Promise<string> {
  let output = "";
  for await (const event of readEvents(client, id, {}))
    if (event.type === "check") output = event.data.output;
  return output;
}

async function endOfOutput(client: Client, id: string): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of readLogs(client, id, { tail: OUTPUT_LINES })) {
    text = (text + decoder.decode(chunk, { stream: true })).slice(-MAX.output);
  }
  return plainText(text);
}
