import { parseJson } from "@warden/base";
import { replaceFile } from "@warden/files";
import { type AttemptFolder, RunnerStatus, readStatus } from "@warden/run-folder";
import { readPlan, writePlan } from "../attempt/pod-files.ts";
import { type GatewayCount, withCount } from "./count.ts";

/** Keeps the status that came from the pod, with a cost that is never below the gateway's count. */
export function keepStatus(folder: AttemptFolder, text: string): void {
  const count = readPlan(folder)?.count;
  if (count) raise(folder, RunnerStatus.safeParse(parseJson(text)).data ?? readStatus(folder), count);
  else replaceFile(folder.status, text);
}

/** The cluster may still show an earlier count than the daemon has had, and that one is passed over. */
export function keepCount(folder: AttemptFolder, count: GatewayCount): void {
  const plan = readPlan(folder);
  if (!plan || count.usd < (plan.count?.usd ?? 0)) return;
  writePlan(folder, { ...plan, count });
  raise(folder, readStatus(folder), count);
}

function raise(folder: AttemptFolder, told: RunnerStatus | null, count: GatewayCount): void {
  const status = withCount(told, count);
  if (status) replaceFile(folder.status, JSON.stringify(status));
}
