import { readEvents } from "@warden/client";
import { describeEvent } from "@warden/presentation";
import type { RunEvent } from "@warden/protocol";
import { type Style, span } from "../text/line.ts";
import { fit } from "../text/measure.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { type Following, remark } from "./source.ts";

const KEPT = 1000;
const STYLES: Record<string, Style> = {
  state: "bold",
  question: "yellow",
  message: "green",
  tool_call: "cyan",
};

export async function followEvents({ client, run, signal, show }: Following): Promise<void> {
  const kept: Paragraph[] = [];
  for await (const event of readEvents(client, run.id, { follow: true, signal })) {
    if (kept.push(paragraphOf(event)) > KEPT) kept.shift();
    show(() => [...(event.seq > KEPT ? remark(`… \`warden events ${run.id}\` has them all`) : []), ...kept]);
  }
}

function paragraphOf(event: RunEvent): Paragraph {
  const { gist, rest } = describeEvent(event);
  const time = new Date(event.time).toTimeString().slice(0, 8);
  return {
    lead: [span(`${time}  `, "dim"), span(fit(event.type, 13), STYLES[event.type])],
    text: `${gist} ${rest}`.trim(),
  };
}
