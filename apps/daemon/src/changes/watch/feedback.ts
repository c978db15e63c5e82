import { abridge, countOf, plainLine } from "@warden/base";
import type { CiCheck } from "@warden/forges";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import { isUnfinished } from "../state.ts";
import type { Conflict } from "./find-conflict.ts";
import type { Pull, Remark } from "./read-pull.ts";

/** One thing on a pull request that its agent should deal with. Whatever has the same `key` is handed over once. */
export type Feedback = { key: string } & (
  | { kind: "check"; check: CiCheck }
  | { kind: "remark"; remark: Remark }
  | { kind: "push" }
  | { kind: "conflict"; conflict: Conflict; base: string }
);

/** More than this wait for the next round, which keeps a prompt within what a model can take. */
const MAX_REMARKS = 30;
const MAX_NAME = 100;

/** What fails on the pull request's present commit, whether or not it was handed over. */
export function failuresOf({ head, base, checks }: Pull, conflict: Conflict | null): Feedback[] {
  const failed = checks.filter(({ state }) => state === "failed");
  return [
    ...(conflict ? [{ kind: "conflict", key: `conflict ${head}`, conflict, base } as const] : []),
    ...failed.map((check) => ({ kind: "check", key: `check ${head} ${check.name}`, check }) as const),
  ];
}

export function newRemarks({ remarks }: Pull, runs: GitRun[]): Feedback[] {
  const all = remarks.map((remark) => ({ kind: "remark", key: remark.key, remark }) as const);
  return notHandedOver(all, runs).slice(0, MAX_REMARKS);
}

/** What a run was given and did not finish is not dealt with, so a later run is given it again. */
export function notHandedOver(items: Feedback[], runs: GitRun[]): Feedback[] {
  const handed = new Set(
    runs.flatMap((run) => (isUnfinished(run) ? [] : (run.internal.feedback?.keys ?? []))),
  );
  return items.filter(({ key }) => !handed.has(key));
}

/** As in "a conflict with main, the failed check tests and 2 comments". */
export function describeFeedback(items: Feedback[]): string {
  const checks = items.flatMap((item) => (item.kind === "check" ? item.check : []));
  const remarks = items.filter(({ kind }) => kind === "remark").length;
  const parts = [
    ...items.flatMap((item) => (item.kind === "conflict" ? describeConflict(item.conflict, item.base) : [])),
    ...(checks.length > 0
      ? [`the failed ${checks.length > 1 ? "checks" : "check"} ${listChecks(checks)}`]
      : []),
    ...(items.some(({ kind }) => kind === "push") ? ["a push by someone else"] : []),
    ...(remarks > 0 ? [countOf(remarks, "comment")] : []),
  ];
  return [parts.slice(0, -1).join(", "), parts.at(-1)].filter(Boolean).join(" and ");
}

function describeConflict({ files }: Conflict, base: string): string {
  return files.length > 0 ? `a conflict with ${base}` : `commits that ${base} has already`;
}

export function listChecks(checks: CiCheck[]): string {
  return listFiles(checks.map(nameOfCheck));
}

export function nameOfCheck({ name }: CiCheck): string {
  return abridge(plainLine(name), MAX_NAME);
}
