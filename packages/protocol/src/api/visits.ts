import * as z from "zod";
import { Argument } from "../schemas/fields.ts";
import { Caller } from "./requests.ts";

export const VisitBody = z.strictObject({
  kind: z
    .enum(["command", "shell", "editor"])
    .describe("An editor runs on the host, and the other two in the run's sandbox if it has one."),
  command: z.array(Argument).min(1).optional().describe("The command, or the editor. A shell has none."),
  terminal: z.boolean().describe("All three of the caller's standard streams are a terminal."),
  caller: Caller,
});
export type VisitBody = z.infer<typeof VisitBody>;

const Visit = z.object({
  id: z.string(),
  run_id: z.string().describe("The run that was named, or the open one of its change."),
  argv: z.array(z.string()).describe("What the caller is to run within a minute, on the daemon's machine."),
  workspace: z.string(),
  is_new: z.boolean().describe("The workspace is not that of an open run."),
  warnings: z.array(z.string()),
});
export type Visit = z.infer<typeof Visit>;

const VisitOutcome = z.object({
  saved: z
    .object({ branch: z.string(), head: z.string() })
    .nullable()
    .describe("Null if nothing was changed, or if it will be saved later."),
  warnings: z.array(z.string()),
});
export type VisitOutcome = z.infer<typeof VisitOutcome>;

export const VISIT_ROUTES = {
  beginVisit: {
    summary: "Hold a run's workspace, or a new one on its branch, for a command, a shell or an editor",
    permission: "write",
    body: VisitBody,
    reply: z.object({
      visit: Visit.nullable(),
      waiting_for: z.string().nullable().describe("Why there is no visit yet. Ask again."),
    }),
  },
  endVisit: {
    summary: "Let go of a workspace. After its last visit, what was changed is saved",
    permission: "write",
    reply: VisitOutcome,
  },
} as const;
