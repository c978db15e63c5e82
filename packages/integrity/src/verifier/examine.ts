import { behindFinding, RUN_COLLECTIONS } from "@warden/store/internals";
import { type Checked, checkCollection } from "../check/check-collection.ts";
import { needsSalvage } from "../report.ts";
import { crossCheckRuns } from "../salvage/cross-check.ts";
import { type Plan, planSalvage } from "../salvage/plan.ts";
import { stageRebuild, stageSalvage } from "../salvage/stage.ts";
import type { Job, Send, Verdict } from "./job.ts";
import { verdictOf } from "./verdict.ts";

/** Checks each collection, works out what a salvage would do for those that need one, and stages it if asked. */
export async function examine(job: Job, send: Send): Promise<Verdict[]> {
  const all: Checked[] = [];
  for (const name of job.collections) all.push(await checkCollection(job, name, send));
  checkInStep(all);

  const damaged = all.filter(({ findings }) => findings.some(needsSalvage));
  const isOfRuns = ({ name }: Checked): boolean => RUN_COLLECTIONS.includes(name);
  const plans = new Map<string, Plan>();
  for (const checked of all) {
    const isWitness = isOfRuns(checked) && damaged.some(isOfRuns);
    if (damaged.includes(checked) || isWitness) plans.set(checked.name, planSalvage(checked, job.keep));
  }
  crossCheckRuns(plans, job.runFolders);

  for (const checked of all) {
    if (!job.stage?.collections.includes(checked.name)) continue;
    send({ progress: { step: "rebuild", collection: checked.name } });
    const plan = plans.get(checked.name);
    if (plan && checked.findings.some(needsSalvage)) await stageSalvage(plan, job.stage.subfolder);
    else await stageRebuild(checked, job.stage.subfolder);
  }
  return all.map((checked) => verdictOf(checked, plans.get(checked.name)));
}

function checkInStep(all: Checked[]): void {
  for (const checked of all) {
    for (const witness of all) {
      const needed = witness.needs[checked.name] ?? 0;
      if (needed <= checked.acknowledged) continue;
      checked.acknowledged = needed;
      if (needed <= checked.scan.seq || checked.findings.some(needsSalvage)) continue;
      checked.findings.push(behindFinding(checked.name, checked.scan.seq, witness.name, needed));
    }
  }
}
