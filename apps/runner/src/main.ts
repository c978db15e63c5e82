import fs from "node:fs";
import type { GatewayPlan } from "@warden/gateway";
import { RENEW, renewerMain } from "@warden/harnesses";
import { tuneV8 } from "@warden/processes";
import {
  type AttemptFolder,
  attemptFolderAt,
  GATEWAY_VARIABLE,
  OUTPUT_LOST_EXIT_CODE,
  type RunnerOutcome,
  SECRETS_VARIABLE,
  type Task,
} from "@warden/run-folder";
import { followSecretsIn, Redactor, type Secret, secretsInEnvironment } from "@warden/secrets";
import type { Attempt } from "./attempt.ts";
import { workAndCheck } from "./check/rounds.ts";
import { Spend } from "./limits/spend.ts";
import { watchTimeout } from "./limits/timeout.ts";
import { Supervisor } from "./process/supervisor.ts";
import { Journal } from "./record/journal.ts";
import { STAND_IN } from "./sandbox/stand-in-flag.ts";
import { runAgent } from "./work/agent.ts";
import { awaitApproval } from "./work/approval.ts";
import { runCommand } from "./work/command.ts";
import { Questions } from "./work/questions.ts";
import { runSetup } from "./work/setup.ts";

/** What the launch script takes for an interruption. */
const TERMINATED = 143;

/** Does one attempt's work within its limits, and leaves what happened in its folder. The work also gets `inherited`. */
export async function runnerMain(attemptDir: string, inherited: object = {}): Promise<void> {
  if (attemptDir === STAND_IN) return (await import("./sandbox/container.ts")).standInMain();
  if (attemptDir === RENEW) return renewerMain();
  const folder = attemptFolderAt(attemptDir);
  const task: Task = JSON.parse(fs.readFileSync(folder.task, "utf8"));
  if (task.isVisit) return (await import("./visit/main.ts")).visitMain(folder, task);
  // This comes before any more chunks are loaded, since finding their files is enough to start the optimizer.
  tuneV8();
  const { attempt: bare, plan } = openAttempt(folder, task, inherited);
  const attempt = await withGateway(bare, plan);
  const { journal, supervisor } = attempt;
  const cancelDeadline = watchTimeout(attempt);

  const ended = await setUpAndWork(attempt).finally(async () => {
    cancelDeadline();
    // A cancel gives the other processes a grace time of its own, and then ends them itself.
    if (!supervisor.isCancelled) await supervisor.sweep();
    await attempt.gateway?.close();
  });

  const outcome = await supervisor.judge(ended, attempt.task.work.kind === "command");
  journal.conclude(outcome);
  const isRecorded = await journal.drain(() => supervisor.isSignalled);
  if (!outcome || !isRecorded) process.exitCode = TERMINATED;
  // This comes after the pipes' own listeners, which hand over what was written during a cancel's grace time.
  process.once("exit", () => {
    if (!journal.close()) process.exitCode = OUTPUT_LOST_EXIT_CODE;
  });
}

async function withGateway(attempt: Attempt, plan: GatewayPlan | null): Promise<Attempt> {
  if (plan) return (await import("./gateway/open-gateway.ts")).openGateway(attempt, plan);
  // In a pod, only the gateway's own container has the plan.
  return attempt.task.gateway
    ? (await import("./gateway/pod/join-gateway.ts")).joinGateway(attempt)
    : attempt;
}

async function setUpAndWork(attempt: Attempt): Promise<RunnerOutcome> {
  const { work, interactive, check } = attempt.task;
  const start = interactive ? (await import("./interactive/command.ts")).runInteractiveCommand : runCommand;
  const doWork = (handedBack: string | null): Promise<RunnerOutcome> =>
    work.kind === "command" ? start(attempt, work) : runAgent(attempt, work, handedBack);
  const failed = (await awaitApproval(attempt)) ?? (await runSetup(attempt));
  return failed ?? (check ? workAndCheck(attempt, check, doWork) : doWork(null));
}

function openAttempt(
  folder: AttemptFolder,
  task: Task,
  inherited: object,
): { attempt: Attempt; plan: GatewayPlan | null } {
  const {
    [SECRETS_VARIABLE]: told = "[]",
    [GATEWAY_VARIABLE]: plan = "null",
    ...env
  }: Record<string, string> = {
    ...inherited,
    ...JSON.parse(fs.readFileSync(folder.environment, "utf8")),
  };
  const secrets = [...secretsInEnvironment(env), ...(JSON.parse(told) as Secret[])];
  const redactor = new Redactor(secrets, task.loginFiles && followSecretsIn(task.loginFiles));
  const journal: Journal = new Journal(folder, task, redactor, (failure) => supervisor.stop(failure));
  const supervisor = new Supervisor(task.mark, folder.stop, (text) => journal.event("error", { text }));
  const rules = task.work.kind === "agent" ? task.work.alwaysAllowed : [];
  const [questions, spend] = [new Questions(journal, folder, rules), new Spend()];
  return { attempt: { folder, task, env, journal, supervisor, questions, spend }, plan: JSON.parse(plan) };
}
