import { setTimeout as sleep } from "node:timers/promises";
import { isWardenError, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { promptBlocked, readRule } from "@warden/harnesses";
import { allows, takesRule } from "@warden/presentation";
import { DEFAULT_GRACE_MS, isClosed, type Question } from "@warden/protocol";
import { readStatus, sendToRunner } from "@warden/run-folder";
import type { OpenDescendants } from "../../admission/children/open-descendants.ts";
import type { Runtimes } from "../../admission/runtimes.ts";
import { forbiddenByState, requireAllowed, requireNoSwitch } from "../../runs/allowed.ts";
import { progressOf } from "../../runs/check-progress.ts";
import { awaitsPlan } from "../../runs/derived.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunAction } from "../../runs/history.ts";
import { runLabel } from "../../runs/lookup.ts";
import { attemptOf } from "../../runs/places.ts";
import type { RunRecord } from "../../runs/record.ts";
import { amend, enter, nextAttempt } from "../../runs/transitions.ts";
import type { CloseUnstarted } from "./close-unstarted.ts";
import { cancellation, success } from "./conclude.ts";
import { needsObserving } from "./decide.ts";
import type { Supervisor } from "./supervisor.ts";
import { beginSwitch, withQuestionKept } from "./switch-mode.ts";

export interface Answer {
  allow: boolean;
  questionId: string | undefined;
  message: string | undefined;
  /** A rule for the rest of the run, or true for the one that the question offers. */
  always?: string | boolean;
}

type SwitchAction = Extract<RunAction, { type: "takeover" | "handback" }>;

const CANCELLED_AT_ONCE = 250;
const POLL_MS = 20;
const ANSWER_PATIENCE_MS = 10_000;

/** What an operator can do to an open run. Each resolves to the record once the thing is done. */
export class Controls {
  /** The questions whose answers are on their way, by run. */
  private readonly answering = new Map<string, string>();

  constructor(
    private readonly dataDir: DataDir,
    private readonly fleet: Fleet,
    private readonly runtimes: Runtimes,
    private readonly supervisor: Supervisor,
    private readonly descendants: OpenDescendants,
    private readonly closeUnstarted: CloseUnstarted,
  ) {}

  async cancel(run: RunRecord, actor: string, graceMs = DEFAULT_GRACE_MS): Promise<RunRecord> {
    const cancelled = await this.cancelOne(run, actor, graceMs);
    // The cascade is stopping its descendants already. They are cancelled here only to wait for them.
    const descendants = cancelled.state === "cancelled" ? this.descendants.of(run.id) : [];
    await Promise.allSettled(descendants.map((each) => this.cancelOne(each, actor, graceMs)));
    return cancelled;
  }

  /**
   * Cancels some side by side, so that they share their commits. The newest go first, since a run that waits for a
   * cancelled one would fail instead. One that cannot be cancelled does not spare the others.
   */
  async cancelQueued(
    isMeant: (run: RunRecord) => boolean,
    actor: string,
    graceMs?: number,
  ): Promise<{ cancelled: RunRecord[]; left: number }> {
    const queued = [...this.fleet.inState("queued").values()].filter(isMeant);
    const newest = queued
      .sort((a, b) => (a.internal.position < b.internal.position ? 1 : -1))
      .splice(0, CANCELLED_AT_ONCE);
    const results = await Promise.allSettled(newest.map((run) => this.cancel(run, actor, graceMs)));
    const cancelled = results.flatMap((result) => {
      if (result.status === "fulfilled") return result.value;
      // It has just closed by itself.
      if (isWardenError(result.reason, "conflict")) return [];
      throw result.reason;
    });
    return { cancelled, left: queued.length };
  }

  async finish(run: RunRecord, actor: string): Promise<RunRecord> {
    requireAllowed("finish", run);
    requireNoSwitch(run);
    // Its work has ended already, and a stop would only make its check begin again.
    if (run.state !== "interrupted" && progressOf(run).stage !== "work" && !run.internal.stop) return run;
    const isUnheard = readStatus(attemptOf(this.dataDir, run).folder)?.isPromptPending;
    const { reason, detail } = promptBlocked(`${actor} finished the run first`);
    const failure = isUnheard && ({ state: "failed", reason, detail } as const);
    const stop = { ...success(new Date()), ...failure, actor, graceMs: DEFAULT_GRACE_MS };
    const ordered = await this.fleet.update(
      run.id,
      (current) =>
        current.internal.stop || current.internal.ending ? null : amend(current, { internal: { stop } }),
      { type: "finish", actor, data: {} },
    );
    // A check may take long, so the caller does not wait for one here.
    if (ordered) return this.until(run, ({ internal }) => !internal.stop && !internal.ending);
    throw forbiddenByState(run, "its end is settled already");
  }

  async answer(
    run: RunRecord,
    actor: string,
    { allow, questionId, message, always }: Answer,
  ): Promise<RunRecord> {
    const type = allow ? "approve" : "deny";
    requireAllowed(type, run);
    const question = run.question as Question;
    if ((questionId ?? question.id) !== question.id || this.answering.get(run.id) === question.id) {
      const what = `question ${questionId ?? question.id} of ${runLabel(run)} is not open`;
      throw new WardenError("conflict", what, `see what it asks now with \`warden show ${run.id}\``);
    }
    const rule = ruleFor(run, question, always);
    this.answering.set(run.id, question.id);
    try {
      const action = { type, actor, data: { question_id: question.id, tool: question.tool, rule } } as const;
      // The answer is written to the feed before it is sent, so that nothing is allowed with no trace of who allowed
      // it.
      const isStillOpen = await this.fleet.update(
        run.id,
        (current) => {
          requireNoSwitch(current);
          if (current.question?.id !== question.id) return null;
          if (rule === undefined) return current;
          return amend(current, { always_allowed: [...new Set([...(current.always_allowed ?? []), rule])] });
        },
        action,
      );
      if (!isStillOpen) throw forbiddenByState(run, "its question was withdrawn just now");
      const { folder } = attemptOf(this.dataDir, run);
      sendToRunner(folder, {
        kind: "answer",
        questionId: question.id,
        allow,
        message: message ?? null,
        actor,
        rule,
      });
      return await this.untilAnswered(run, question.id);
    } finally {
      this.answering.delete(run.id);
    }
  }

  /** Takes a run over, or hands it back. It resolves once the next attempt runs, or has to wait in the queue. */
  async switchMode(run: RunRecord, action: SwitchAction, prompt: string | null): Promise<RunRecord> {
    const order = { interactive: action.type === "takeover", actor: action.actor, prompt, question: null };
    const change = (current: RunRecord): RunRecord => {
      requireSwitchable(current, action.type, prompt);
      if (current.state !== "interrupted")
        return withQuestionKept(amend(current, { internal: { switchOrder: order } }));
      return beginSwitch(
        current,
        order,
        readStatus(attemptOf(this.dataDir, current).folder),
        new Date(),
        null,
      );
    };
    requireSwitchable(run, action.type, prompt);
    await this.fleet.update(run.id, change, action);
    const latest = await this.until(
      run,
      ({ state, internal }) => !internal.switchOrder && state !== "starting" && state !== "finishing",
    );
    const hasSwitched = latest.interactive === order.interactive;
    if (hasSwitched && latest.state !== "failed" && latest.state !== "cancelled") return latest;
    throw forbiddenByState(latest, latest.detail ?? "it ended first");
  }

  async resume(run: RunRecord, actor: string, delayMs = 0): Promise<RunRecord> {
    const now = Date.now();
    const notBefore = delayMs > 0 ? new Date(now + delayMs).toISOString() : null;
    const resumed = await this.fleet.update(run.id, (current) =>
      allows("resume", current) && !current.internal.stop
        ? enter(nextAttempt(current, notBefore), "queued", { time: new Date(now).toISOString(), actor })
        : null,
    );
    if (resumed) return resumed;
    const latest = (await this.fleet.find(run.id)) ?? run;
    requireAllowed("resume", latest);
    throw forbiddenByState(latest, "it is being stopped, so it cannot be resumed");
  }

  private async cancelOne(run: RunRecord, actor: string, graceMs: number): Promise<RunRecord> {
    requireAllowed("cancel", run);
    const order = { ...cancellation(actor, new Date()), graceMs };
    const change = (current: RunRecord): RunRecord | null => {
      const { stop, ending } = current.internal;
      // A second cancel can only shorten the grace period.
      if (ending || (stop && stop.graceMs <= graceMs)) return null;
      return amend(current, { internal: { stop: stop ? { ...stop, graceMs } : order } });
    };
    const action = { type: "cancel", actor, data: {} } as const;
    try {
      const closed = await this.closeUnstarted(run, order, action);
      if (closed) return closed;
      await this.fleet.update(run.id, change, action);
      return await this.until(run, ({ state }) => isClosed(state));
    } catch (error) {
      if (!isWardenError(error, "disk_full", "store_unavailable") || !needsObserving(run)) throw error;
      throw await this.stopUnrecorded(run, actor, graceMs, error);
    }
  }

  /**
   * Stops a run without writing to the store, since the run that filled the disk must be stoppable. Its record catches
   * up from its folder once the store takes writes again.
   */
  private async stopUnrecorded(
    run: RunRecord,
    actor: string,
    graceMs: number,
    cause: WardenError,
  ): Promise<Error> {
    const { runtimes, dataDir } = this;
    const runtime = runtimes.of(run);
    const attempt = attemptOf(dataDir, run);
    runtime.withdraw(attempt);
    await runtime.stop(attempt, { actor, graceMs });
    const what = `${runLabel(run)} is stopped, but its record cannot say so yet: ${cause.message}`;
    return new WardenError(cause.code, what, cause.nextStep);
  }

  private async untilAnswered(run: RunRecord, questionId: string): Promise<RunRecord> {
    const deadline = Date.now() + ANSWER_PATIENCE_MS;
    const latest = await this.until(
      run,
      ({ question }) => question?.id !== questionId || Date.now() > deadline,
    );
    if (latest.question?.id !== questionId) return latest;
    throw new WardenError(
      "runtime_unavailable",
      `${runLabel(run)} has not taken up the answer, which waits in its inbox`,
      `check on it with \`warden show ${run.id}\``,
    );
  }

  private async until(run: RunRecord, isDone: (record: RunRecord) => boolean): Promise<RunRecord> {
    for (;;) {
      const trouble = await this.supervisor.wake(run.id);
      const latest = (await this.fleet.find(run.id)) ?? run;
      if (isDone(latest)) return latest;
      if (trouble) throw trouble;
      await sleep(POLL_MS);
    }
  }
}

function ruleFor(run: RunRecord, question: Question, always: Answer["always"]): string | undefined {
  if (always === undefined || always === false) return undefined;
  if (always === true || takesRule(run) !== null) requireAllowed("always", run);
  return always === true ? (question.rule ?? undefined) : readRule(always, question);
}

function requireSwitchable(run: RunRecord, type: SwitchAction["type"], prompt: string | null): void {
  requireAllowed(type, run);
  requireNoSwitch(run);
  if (run.internal.stop) throw forbiddenByState(run, "it is being stopped");
  if (awaitsPlan(run)) throw forbiddenByState(run, "it may change nothing until its plan is approved");
  const hasTask = prompt !== null || run.prompt || run.summary || run.cost_usd || run.continued_from;
  if (type === "handback" && !hasTask) {
    const nextStep = `say what it is to do: \`warden handback ${run.id} PROMPT\``;
    throw new WardenError("conflict", `${runLabel(run)} has not been given a task`, nextStep);
  }
}
