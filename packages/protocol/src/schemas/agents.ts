import * as z from "zod";
import { PERMISSION_MODES } from "../choices.ts";

export const Capabilities = z.object({
  send: z.boolean(),
  questions: z.boolean().describe("It has permission prompts."),
  resume: z.boolean().describe("A new attempt goes on with the conversation."),
  cost: z.enum(["dollars", "tokens"]).nullable().describe("What it reports. Tokens are priced from a table."),
  caps: z.boolean().describe("A cap in dollars and a daily budget hold for it."),
  interactive: z.boolean().describe("It can run in a terminal."),
  attachments: z
    .enum(["images", "files"])
    .nullable()
    .describe("With `images` the model is shown an attached image. Any other file is named by its path."),
  plan: z.boolean().describe("It can be kept from editing until its plan is approved."),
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
    args: z.array(z.string()).describe("The arguments that it adds for its harness."),
    program: z.string().nullable().describe("The program that it runs. Null for `shell`."),
    installed: z.boolean().describe("That program is on the daemon's PATH."),
    capabilities: Capabilities,
  })
  .meta({ id: "Agent" });
export type AgentInfo = z.infer<typeof AgentInfo>;
