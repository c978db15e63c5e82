import * as z from "zod";
import { Finding } from "./store-reports.ts";

export const HealthCheck = z.object({
  name: z.string(),
  status: z.enum(["ok", "warn", "fail"]),
  detail: z.string(),
  next_step: z.string().nullable(),
});
export type HealthCheck = z.infer<typeof HealthCheck>;

export const TmuxHealth = z.object({
  binary: z.string().nullable().describe("The build that runs the server, which its clients must use too."),
  version: z.string().nullable(),
  socket: z.string(),
  server_pid: z.int().nullable(),
  expected: z.int().nullable().describe("The runs that should have a pane."),
  seen: z.int().nullable().describe("How many of those the last scan saw. Null if it could not look."),
});
export type TmuxHealth = z.infer<typeof TmuxHealth>;

export const HealthReport = z
  .object({ healthy: z.boolean(), checks: z.array(HealthCheck), tmux: TmuxHealth })
  .meta({ id: "HealthReport" });
export type HealthReport = z.infer<typeof HealthReport>;

export const DaemonInfo = z.object({
  pid: z.int(),
  url: z.string(),
  version: z.string(),
  data_dir: z.string(),
  started_at: z.string().meta({ format: "date-time" }),
});
export type DaemonInfo = z.infer<typeof DaemonInfo>;

export const QueueStatus = z.object({
  paused: z.boolean(),
  queued: z.int(),
  active: z.int().describe("The runs that hold a slot."),
  max_concurrent: z.int(),
});
export type QueueStatus = z.infer<typeof QueueStatus>;

export const AdvisedFinding = Finding.extend({
  command: z.string().nullable().describe("The exact command that deals with it, if it needs one."),
});
export type AdvisedFinding = z.infer<typeof AdvisedFinding>;

export const StoreHealth = z.object({
  healthy: z.boolean(),
  failures: z.array(AdvisedFinding),
  repair_available: z.boolean(),
  next_step: z.string().nullable(),
});
export type StoreHealth = z.infer<typeof StoreHealth>;
