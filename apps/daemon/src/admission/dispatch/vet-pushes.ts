import { toWardenError, WardenError } from "@warden/base";
import type { Environment } from "@warden/protocol";
import { vetPush } from "../../changes/publish/vet-dispatch.ts";
import type { ChangeRecord } from "../../changes/record.ts";
import { hasBranch, withWarnings } from "../../repos/workspaces/git-run.ts";
import type { Repositories } from "../../repos/workspaces/repositories.ts";
import type { RunRecord } from "../../runs/record.ts";

/** Gives the new records, each with a warning of what its push will carry. A batch asks each remote once. */
export async function vetPushes(
  repositories: Repositories,
  runs: { record: RunRecord; env: Environment }[],
  changes: Map<string, ChangeRecord>,
): Promise<RunRecord[]> {
  const known = new Map<string, string[]>();
  const records: RunRecord[] = [];
  for (const [index, { record, env }] of runs.entries()) {
    const change = changes.get(record.id);
    if (!change || !hasBranch(record) || !record.internal.delivery.push) {
      records.push(record);
      continue;
    }
    const { umask, asked } = record.internal;
    const key = JSON.stringify([change.repo, change.target, change.borrowed, asked.options.publish_base]);
    try {
      known.set(key, known.get(key) ?? (await vetPush(repositories, record, change, { env, umask })));
    } catch (error) {
      const { code, message, nextStep } = toWardenError(error);
      throw new WardenError(code, message, nextStep, { cause: error, index });
    }
    records.push(withWarnings(record, known.get(key) ?? []));
  }
  return records;
}
