import { plainText } from "@warden/base";
import { findRun } from "@warden/client";
import { HEADERS, LIMITS } from "@warden/protocol";
import { ROUTES } from "@warden/protocol/api/routes";
import { Run } from "@warden/protocol/schemas/run";
import * as z from "zod";
import { bounded, firstThatFit, REPLY_BYTES, shortened } from "../bounds.ts";
import { readPage } from "../text-page.ts";
import { defineTool, READS, RunReference } from "../tool.ts";

const PAGE_BYTES: number = LIMITS.mcpPageBytes;
const FILE_LIST_BYTES = 8000;
const TEXT_IN_AN_EVENT = 4000;

const Count = z.int().min(0);
const Paged = RunReference.extend({
  offset: Count.optional().describe("The byte to start at: `next_offset` of the last page."),
  max_bytes: z.int().min(16).optional().describe(`${PAGE_BYTES} by default, and at most.`),
});
const next_offset = z.int().describe("Where the next page starts.");

export const OUTPUT_TOOLS = [
  defineTool({
    name: "get_logs",
    title: "Read a run's output",
    description:
      "A page of a run's output or transcript. Use it to read a result, or with `tail` to see why it failed.",
    hints: READS,
    input: Paged.extend({
      tail: Count.optional().describe("With no offset: start this many lines before the end."),
    }),
    output: z.object({
      text: z.string().describe("Without terminal escapes."),
      offset: z.int(),
      next_offset,
      more: z.boolean().describe("More has been written already."),
      state: Run.shape.state,
    }),
    async run({ id: reference, max_bytes = PAGE_BYTES, ...query }, { client, signal }) {
      // The state comes first, so that a closed one means that the output is whole.
      const { id, state } = await findRun(client, reference);
      const reply = await client.open("logs", { id, query, signal });
      const offset = Number(reply.header(HEADERS.logOffset));
      const { text, length, more } = await readPage(reply.body, 0, Math.min(max_bytes, PAGE_BYTES));
      return { text: plainText(text), offset, next_offset: offset + length, more, state };
    },
  }),
  defineTool({
    name: "get_events",
    title: "Read a run's events",
    description: "A page of a run's events. Use it to see each step; pass `next_after` as `after`.",
    hints: READS,
    input: RunReference.extend({
      after: Count.optional().describe("The last `seq` already seen."),
      limit: z.int().min(1).optional().describe("100 by default. A page holds fewer if they do not fit."),
    }),
    output: ROUTES.events.reply,
    async run({ id, after, limit = 100 }, { client, signal }) {
      const page = await client.call("events", { id, query: { after, limit }, signal });
      const all = page.events.map((event) => bounded(shortened(event, TEXT_IN_AN_EVENT)));
      const events = firstThatFit(all, REPLY_BYTES - 100);
      return {
        events,
        next_after: events.at(-1)?.seq ?? page.next_after,
        more: page.more || events.length < all.length,
      };
    },
  }),
  defineTool({
    name: "get_diff",
    title: "Read a run's changes",
    description: "A run's changed files and a page of its patch, committed or not. Use it to review work.",
    hints: READS,
    input: Paged.extend({ stat: z.boolean().optional().describe("Only the files and their counts.") }),
    output: ROUTES.diff.reply.extend({
      truncated: z.boolean().describe("The patch goes on."),
      next_offset,
      total_files: z.int().describe("`files` holds fewer if they do not fit."),
    }),
    async run({ id, stat, offset = 0, max_bytes = PAGE_BYTES }, { client, signal }) {
      const diff = await client.call("diff", { id, query: { json: true, stat: true }, signal });
      const files = firstThatFit(diff.files, stat ? REPLY_BYTES - 1000 : FILE_LIST_BYTES);
      const summary = { ...diff, files, total_files: diff.files.length };
      if (stat) return { ...summary, next_offset: offset };
      const { body } = await client.open("diff", {
        id: diff.id,
        query: { head: diff.head ?? undefined },
        signal,
      });
      const { text, length, more } = await readPage(body, offset, Math.min(max_bytes, PAGE_BYTES));
      return { ...summary, patch: text, truncated: more, next_offset: offset + length };
    },
  }),
];
