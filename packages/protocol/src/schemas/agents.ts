import * as z from "zod";
import { PERMISSION_MODES } from "../choices.ts";

export const Capabilities = z.object({
  send: z.boolean(),
  questions: z.boolean().describe("It has permission prompts."),
  resume: z.boolean().describe("A new attempt goes on with the conversation."),
  cost: z.enum(["dollars", "tokens"]).nullable().describe("What it reports. Tokens are priced from a table."),
});
export type Capabilities = z.infer<typeof Capabilities>;

export const AgentInfo = z
  .object({
    name: z.string(),
    harness: z.string(),
    model: z.string().nullable(),
    instructions: z.string().nullable(),
    max_usd: z.number().nullable(),
    binary: z.string().nullable(),
    env: z.array(z.string()).describe("The names of the variables that it sets."),
    permissions: z.enum(PERMISSION_MODES).nullable(),
    allow: z.array(z.string()),
    capabilities: Capabilities,
  })
  .meta({ id: "Agent" });
export type AgentInfo = z.infer<typeof AgentInfo>;
