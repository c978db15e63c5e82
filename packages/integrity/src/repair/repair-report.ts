import type { DataDir } from "@warden/base/data-dir";
import type { RepairReport } from "@warden/protocol";
import { type StoreState, storeFindings } from "@warden/store/internals";
import { isDamage, reportOf } from "../report.ts";
import type { Verdict } from "../verifier/job.ts";
import type { Journal } from "./journal.ts";

interface Outcome {
  state: StoreState;
  /** From the last verification. */
  verdicts: Verdict[];
  journal: Journal | null;
  resumed: boolean;
}

export function repairReportOf(
  dataDir: DataDir,
  { state, verdicts, journal, resumed }: Outcome,
): RepairReport {
  const done = journal?.done ?? [];
  const idsOf = (kind: "recovered" | "lost" | "unconfirmed"): string[] =>
    [...new Set(done.flatMap((step) => step[kind]))].sort();
  const collections = verdicts.map(({ name, findings }): RepairReport["collections"][number] => {
    if (findings.some(isDamage)) return { name, status: "blocked" };
    return { name, status: done.some((step) => step.name === name) ? "repaired" : "unchanged" };
  });
  const { healthy, findings } = reportOf([
    ...storeFindings(dataDir, state).filter(({ code }) => code !== "repair_unfinished"),
    ...verdicts.flatMap((verdict) => verdict.findings),
  ]);
  return {
    healthy,
    backup_dir: journal?.backup ?? null,
    resumed,
    blocked: collections.filter(({ status }) => status === "blocked").length,
    conflicts: verdicts.flatMap(({ conflicts }) => conflicts),
    recovered: idsOf("recovered"),
    lost: idsOf("lost"),
    unconfirmed: idsOf("unconfirmed"),
    collections,
    rewrote_manifest: journal?.rewroteManifest ?? false,
    findings: findings.filter(isDamage),
  };
}
