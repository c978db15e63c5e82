import { toWardenError } from "@warden/base";
import type { Logger } from "pino";
import type { Dispatcher } from "../admission/dispatch/dispatcher.ts";
import type { Controller, StartRun } from "./controller.ts";

interface LoopServices {
  dispatcher: Pick<Dispatcher, "dispatch">;
  log: Logger;
  now(): number;
}

/** Timers know nothing of sleep or a changed clock, so none is trusted for longer than this. */
const LOOK_EVERY_MS = 2000;

/** Runs one controller on a clock of its own: it observes each record that is due, and does what `reconcile` says. */
export class ControlLoop<Owner, Facts, Start extends StartRun, Action extends { kind: string }> {
  private awakeSince: number;
  private readonly busy = new Set<string>();
  /** The records that may have changed during their own turn. */
  private readonly changedMeanwhile = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private isRunning = false;

  constructor(
    private readonly controller: Controller<Owner, Facts, Start, Action>,
    private readonly services: LoopServices,
  ) {
    this.awakeSince = services.now();
    controller.records.changed.add(() => {
      for (const key of this.busy) this.changedMeanwhile.add(key);
      this.lookIn(0);
    });
  }

  start(): void {
    this.isRunning = true;
    this.lookIn(0);
  }

  stop(): void {
    this.isRunning = false;
    clearTimeout(this.timer);
  }

  /** Gives a turn to each record that is due. One that is slow or fails holds up no other. */
  async look(): Promise<void> {
    const { controller } = this;
    const { log, now } = this.services;
    // A clock that was set back must not make new events seem older than the daemon.
    this.awakeSince = Math.min(this.awakeSince, now());
    const turns: Promise<unknown>[] = [];
    // A change that comes during this look sets a timer of its own.
    clearTimeout(this.timer);
    this.timer = undefined;
    let waitMs = LOOK_EVERY_MS;
    for (const record of controller.records.all()) {
      const key = controller.keyOf(record);
      const warn = (err: unknown): void =>
        log.warn({ [controller.name]: key, err }, "could not reconcile it; the next look will try again");
      const leftMs = ((await controller.dueAt(record, now()).catch(warn)) ?? Infinity) - now();
      if (leftMs > 0) waitMs = Math.min(waitMs, leftMs);
      if (leftMs > 0 || this.busy.has(key)) continue;
      this.busy.add(key);
      const turn = controller.records.withLock(key, () => this.takeTurn(key));
      turns.push(turn.catch(warn).finally(() => this.endTurn(key)));
    }
    if (controller.records.all().length > 0 && this.timer === undefined) this.lookIn(waitMs);
    await Promise.all(turns);
  }

  private endTurn(key: string): void {
    this.busy.delete(key);
    if (this.changedMeanwhile.delete(key)) this.lookIn(0);
  }

  private lookIn(ms: number): void {
    clearTimeout(this.timer);
    if (this.isRunning) this.timer = setTimeout(() => void this.look(), ms);
  }

  /** After a start it looks again, so that `reconcile` learns of a new run just as it would after a crash. */
  private async takeTurn(key: string): Promise<void> {
    const { controller, awakeSince } = this;
    // Time stands still for a turn, so that a slow dispatch cannot make it endless.
    const now = this.services.now();
    const tried = new Set<string>();
    const refusals = new Map<string, string>();
    for (let record = controller.records.get(key); record; record = controller.records.get(key)) {
      const facts = { ...(await controller.observe(record, now)), now, awakeSince, refusals };
      const triedBefore = tried.size;
      for (const action of controller.reconcile(record, facts)) {
        if (!isStart<Start>(action)) await controller.apply(action);
        else if (!tried.has(action.step)) {
          tried.add(action.step);
          await this.startRun(record, action).catch((error) => refusals.set(action.step, describe(error)));
        }
      }
      if (tried.size === triedBefore) return;
    }
  }

  private async startRun(record: Owner, start: Start): Promise<void> {
    const { controller } = this;
    const key = { owner: `${controller.name}:${start.owner}`, idempotencyKey: start.step };
    await controller.start(record, start, (request) =>
      this.services.dispatcher.dispatch({ ...request, ...key }),
    );
  }
}

function isStart<Start extends StartRun>(action: Start | { kind: string }): action is Start {
  return action.kind === "start";
}

function describe(error: unknown): string {
  const { message, nextStep } = toWardenError(error);
  return `${message}; ${nextStep}`;
}
