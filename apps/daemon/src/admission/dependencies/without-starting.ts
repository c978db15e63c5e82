import type { Reason } from "@warden/protocol";
import { WARDEN } from "../../runs/history.ts";
import type { RunRecord } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";

/** Orders a run that has not been launched to fail. Its supervisor closes it, as it would after a cancel. */
export function withoutStarting(record: RunRecord, reason: Reason, detail: string): RunRecord {
  const at = new Date().toISOString();
  const stop = { state: "failed", reason, detail, actor: WARDEN, at, graceMs: 0 } as const;
  return amend(record, { internal: { stop: record.internal.stop ?? stop } });
}
