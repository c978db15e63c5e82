import * as z from "zod";
import { Run } from "./run.ts";

export const PlannedRun = Run.pick({ name: true, agent: true, prompt: true }).extend({
  line: z.int().nullable().describe("Where its task begins in the task file."),
  after: z.array(z.string()).describe("The names of those that it comes after."),
});
export type PlannedRun = z.infer<typeof PlannedRun>;
