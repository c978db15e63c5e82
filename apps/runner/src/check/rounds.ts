import { countOf } from "@warden/base";
import type { CheckProgress, CheckTask, RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { describeFailure } from "./hand-back.ts";
import { type Finding, runCheck } from "./run-check.ts";

type Work = (handedBack: string | null) => Promise<RunnerOutcome>;

/** Does the work and checks it, and hands a failure back to the agent as often as it may. */
export async function workAndCheck(attempt: Attempt, check: CheckTask, work: Work): Promise<RunnerOutcome> {
  const { task, journal, supervisor } = attempt;
  const { command } = check;
  // A command would only do the same again, and the user has just closed an interactive agent.
  const fix = task.work.kind === "agent" && !task.interactive ? check.fix : 0;
  let { progress } = check;
  const advance = (change: Partial<CheckProgress>): void => {
    progress = { ...progress, ...change };
    journal.update({ check: progress });
  };

  for (let ended: RunnerOutcome = { failure: null, exitCode: 0 }; ; ) {
    const { stage, round, handedBack } = progress;
    if (stage === "work") ended = await work(handedBack);
    if (ended.failure || supervisor.isStopping || supervisor.isCancelled) return ended;

    advance({ stage: "check", handedBack: null, checked: null });
    attempt.questions.setActivity("working");
    journal.announce(`checking the work (round ${round}): ${command}`);
    const finding = await runCheck(attempt, check, (checked) => advance({ checked }));
    // A cancel or an interruption leaves the round unfinished, and the daemon says so.
    if (supervisor.isSignalled || supervisor.isCancelled) return ended;

    const { status, exit_code, output } = finding;
    journal.event("check", { command, status, exit_code, round, output });
    journal.announce(`the check ${finding.description}`);
    advance({ stage: "done", result: { status, exit_code, rounds: round } });
    if (status === "passed") return ended;
    if (status === "error" || round > fix || supervisor.isStopping)
      return { ...ended, failure: { reason: "check_failed", detail: detailOf(finding, round) } };

    const told = describeFailure(journal.redact(command), finding);
    advance({ stage: "work", round: round + 1, handedBack: told, checked: null });
    journal.announce(`handing the failure back to the agent (${round} of ${fix})`);
  }
}

function detailOf({ description }: Finding, round: number): string {
  const tries = round > 1 ? `, after ${countOf(round - 1, "attempt")} to fix it` : "";
  return `its check ${description}${tries}; its output is in the log`;
}
