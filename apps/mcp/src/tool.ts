import type { McpServer, ToolAnnotations } from "@modelcontextprotocol/server";
import { badInput, toWardenError } from "@warden/base";
import type { Client } from "@warden/client";
import type { Caller } from "@warden/protocol";
import { check, describeProblem } from "@warden/protocol/schemas/explain-issue";
import * as z from "zod";
import { published } from "./published.ts";

export interface Daemon {
  client: Client;
  /** What a dispatched run inherits from this process. */
  caller(): Caller | undefined;
}

export interface Call extends Daemon {
  /** Aborts when the client cancels the call, or goes away. */
  signal: AbortSignal;
  reportProgress(message: string): void;
}

interface Tool<Input extends z.ZodObject, Output extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  hints: ToolAnnotations;
  input: Input;
  output: Output;
  /** `input` is valid, and as it was sent: so it can go on to the daemon, which would misread a parsed duration. */
  run(input: z.input<Input>, call: Call): Promise<z.input<Output>>;
}

export type Register = (server: McpServer, daemon: Daemon) => void;

export const READS = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

export const RunReference = z.strictObject({
  id: z.string().min(1).describe("The run's id, its name, or the start of its id."),
});

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
): Register {
  const { name, title, description, hints: annotations, input, output } = tool;
  const config = {
    title,
    description,
    annotations,
    inputSchema: published(input, "input"),
    outputSchema: published(output, "output"),
  };

  return (server, daemon) =>
    void server.registerTool(name, config, async (given, { mcpReq: { signal, notify, _meta } }) => {
      let progress = 0;
      function reportProgress(message: string): void {
        const progressToken = _meta?.progressToken;
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message };
        notify({ method: "notifications/progress", params }).catch(() => {});
      }
      try {
        requireValid(input, given, name);
        const reply = await tool.run(given as z.input<Input>, { ...daemon, signal, reportProgress });
        return { content: contentOf(JSON.stringify(reply), daemon), structuredContent: reply };
      } catch (thrown) {
        const { message, nextStep } = toWardenError(thrown);
        return { content: contentOf(`${message}\nnext step: ${nextStep}`, daemon), isError: true };
      }
    });
}

/** A warning goes in a block of its own, so that the first stays JSON. */
function contentOf(text: string, { client: { skew } }: Daemon): { type: "text"; text: string }[] {
  const warnings = skew ? [`warning: ${skew.detail}\nnext step: ${skew.next_step}`] : [];
  return [text, ...warnings].map((text) => ({ type: "text", text }));
}

function requireValid(schema: z.ZodObject, given: unknown, tool: string): void {
  const checked = check(schema, given);
  if (checked.ok) return;
  const nextStep = `correct that; the input schema of ${tool} says what is accepted`;
  throw badInput(describeProblem(checked.problem, "the input"), nextStep);
}
