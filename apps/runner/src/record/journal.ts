import { setTimeout as sleep } from "node:timers/promises";
import { replaceFile } from "@warden/files";
import { countOf, type Hide, plainText } from "@warden/protocol";
import type { AttemptFolder, RunnerOutcome, RunnerStatus } from "@warden/run-folder";
import { bounded } from "./bounded.ts";
import { Spool } from "./spool.ts";
import { type EntryStyle, formatEntry } from "./transcript.ts";

const RETRY_MS = 500;

/** All that the runner writes. Nothing here throws on a full disk. */
export class Journal {
  readonly hide: Hide;
  readonly #statusFile: string;
  readonly #report: Spool;
  readonly #stream: Spool;
  /** Null for a command, whose output holds nothing of warden's. */
  readonly #transcript: Spool | null;
  #written = "";
  #upcoming: NodeJS.Immediate | undefined;
  #retry: NodeJS.Timeout | undefined;
  #status: RunnerStatus = {
    activity: "unknown",
    activitySince: null,
    resetsAt: null,
    question: null,
    costUsd: null,
    sessionId: null,
    model: null,
    summary: null,
    denials: [],
    warnings: [],
    messages: {},
    outcome: null,
  };

  constructor(folder: AttemptFolder, hide: Hide, hasTranscript: boolean) {
    const lossEvent = (count: number): string => eventLine("error", { text: describeLoss(count) });
    this.hide = hide;
    this.#statusFile = folder.status;
    this.#report = new Spool(folder.report, lossEvent);
    this.#stream = new Spool(folder.harnessStream, lossEvent);
    this.#transcript = hasTranscript
      ? new Spool(folder.run.output, (count) => formatEntry("note", describeLoss(count), false))
      : null;
    this.#flushSoon();
  }

  get status(): Readonly<RunnerStatus> {
    return this.#status;
  }

  /** Text from the work must have been through `safe`. */
  update(change: Partial<RunnerStatus>): void {
    const before = this.#status;
    this.#status = { ...before, ...change };
    if (this.#status.activity !== before.activity || this.#status.question?.id !== before.question?.id) {
      this.#status.activitySince = new Date().toISOString();
    }
    this.#flushSoon();
  }

  safe<Value>(data: Value): Value {
    return bounded(data, this.hide);
  }

  event(type: string, data: Record<string, unknown>): void {
    this.#report.add(eventLine(type, this.safe(data)));
    this.#flushSoon();
  }

  say(style: EntryStyle, text: string, delegated = false): void {
    // Twice, since taking out an escape code can break a secret up or join one together.
    const readable = this.hide(plainText(this.hide(text)));
    if (readable.trim() !== "") this.#transcript?.add(formatEntry(style, readable, delegated));
    this.#flushSoon();
  }

  harnessLine(line: string): void {
    this.#stream.add(this.hide(line));
    this.#flushSoon();
  }

  /** With null, the attempt reads as interrupted. */
  conclude(outcome: RunnerOutcome | null): void {
    const failure = outcome?.failure
      ? { ...outcome.failure, detail: this.safe(plainText(outcome.failure.detail)) }
      : null;
    if (!outcome || failure) this.say("note", failure?.detail ?? "it was interrupted");
    this.update({ activity: "idle", question: null, outcome: outcome && { ...outcome, failure } });
  }

  /** Waits until the events and the status are on disk, however long that takes. False if it gave up. */
  async drain(givesUp: () => boolean): Promise<boolean> {
    while (!this.#flush()) {
      if (givesUp()) return false;
      await sleep(RETRY_MS);
    }
    return true;
  }

  #flushSoon(): void {
    this.#upcoming ??= setImmediate(() => {
      this.#upcoming = undefined;
      this.#flush();
    });
  }

  #flush(): boolean {
    const logs = [this.#stream.flush(), this.#transcript?.flush() ?? true];
    // Events first: whoever has read a status can count on the events that led to it.
    const isRecorded = this.#report.flush() && this.#writeStatus();
    clearTimeout(this.#retry);
    if (!isRecorded || logs.includes(false)) this.#retry = setTimeout(() => this.#flush(), RETRY_MS).unref();
    return isRecorded;
  }

  #writeStatus(): boolean {
    const content = JSON.stringify(this.#status);
    try {
      if (content !== this.#written) replaceFile(this.#statusFile, content);
    } catch {
      return false;
    }
    this.#written = content;
    return true;
  }
}

function eventLine(type: string, data: Record<string, unknown>): string {
  return JSON.stringify({ time: new Date().toISOString(), type, data });
}

function describeLoss(count: number): string {
  return `${countOf(count, "entry", "entries")} could not be kept while the disk refused writes`;
}
