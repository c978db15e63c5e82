import { randomUUID } from "node:crypto";
import { countOf } from "@warden/base";
import { LIMITS, PLAN_QUESTION } from "@warden/protocol";
import type { AgentWork, PlanProgress, RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { askUntilStopped } from "../work/ask-until-stopped.ts";
import { type Planning, watchFiles } from "./watch-files.ts";
import { describeApproval, describeFeedback } from "./wording.ts";

/** What one process of the harness is for. */
export interface Round {
  /** What the conversation goes on with, in place of the task. */
  told: string | null;
  isPlanning: boolean;
}

/** Takes the messages that are sent from now on, and holds them for the process that `use` starts. */
export type WithHarness = (use: (run: Run) => Promise<RunnerOutcome>) => Promise<RunnerOutcome>;
type Run = (round: Round) => Promise<RunnerOutcome>;
type Plan = NonNullable<AgentWork["plan"]>;

/**
 * Has the agent make plans until a person approves one, and then has it work. Each plan is made by a process that may
 * only read, and that has ended before anyone is asked.
 */
export async function planAndWork(
  attempt: Attempt,
  plan: Plan,
  withHarness: WithHarness,
): Promise<RunnerOutcome> {
  const { journal, supervisor } = attempt;
  const progress = (): PlanProgress => journal.status.plan ?? plan.progress;
  for (;;) {
    const outcome = await withHarness(async (run) => {
      const before = progress();
      const refused = before.stage === "proposed" ? await review(attempt, before.text) : null;
      if (refused) return refused;
      const now = progress();
      if (now.stage === "approved") return run({ told: describeApproval(now), isPlanning: false });
      const planning: Planning = now.stage === "planning" ? now : { stage: "planning", feedback: null };
      return propose(attempt, plan, planning, () => run({ told: planning.feedback, isPlanning: true }));
    });
    if (outcome.failure || progress().stage === "approved") return outcome;
    supervisor.goOn();
  }
}

async function propose(
  attempt: Attempt,
  { workspace }: Plan,
  planning: Planning,
  run: () => Promise<RunnerOutcome>,
): Promise<RunnerOutcome> {
  const { journal, supervisor } = attempt;
  const compare = await watchFiles(attempt, workspace, planning);
  journal.lastWords = "";
  const outcome = await run();
  const changed = await compare();
  if (changed) return { ...outcome, failure: changed };
  if (outcome.failure) return outcome;
  const failed = (detail: string): RunnerOutcome => ({
    ...outcome,
    failure: { reason: "harness_error", detail },
  });
  if (supervisor.isStopping || supervisor.isCancelled) return failed("it was stopped before it had a plan");
  const text = journal.readable(journal.lastWords).trim();
  if (text === "") return failed("it ended its turn without a plan");
  if (text.length > LIMITS.planCharacters)
    return failed(`its plan has ${countOf(text.length, "character")}, which is too long to show whole`);
  journal.update({ plan: { stage: "proposed", text } });
  return outcome;
}

/** Puts the plan to a person. Null if the run goes on. */
async function review(attempt: Attempt, text: string): Promise<RunnerOutcome | null> {
  const { journal } = attempt;
  const answer = await askUntilStopped(attempt, { id: randomUUID(), tool: PLAN_QUESTION, input: null, text });
  const words = answer?.message?.trim() ? journal.redact(answer.message) : null;
  if (answer?.allow) journal.update({ plan: { stage: "approved", text, remark: words } });
  else if (words !== null)
    journal.update({ plan: { stage: "planning", feedback: describeFeedback(text, words) } });
  else {
    const detail = answer
      ? "its plan was denied, and nothing was changed"
      : "it was stopped before its plan was approved";
    return { failure: { reason: "plan_denied", detail }, exitCode: null };
  }
  return null;
}
