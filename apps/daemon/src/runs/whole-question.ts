import type { DataDir } from "@warden/base/data-dir";
import type { Run } from "@warden/protocol";
import { readStatus } from "@warden/run-folder";
import { attemptOf } from "./places.ts";
import type { RunRecord } from "./record.ts";

/** A record has only the start of a long question, so that lists stay small. The runner's status has all of it. */
export function withWholeQuestion(dataDir: DataDir, record: RunRecord, run: Run): Run {
  if (!run.question?.abridged) return run;
  const whole = readStatus(attemptOf(dataDir, record).folder)?.wholeQuestion;
  return whole?.id === run.question.id ? { ...run, question: { ...whole, rule: run.question.rule } } : run;
}
