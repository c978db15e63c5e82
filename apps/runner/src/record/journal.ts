import { setTimeout as sleep } from "node:timers/promises";
import { setDeadline } from "@warden/async";
import { plainText } from "@warden/base";
import { replaceFile } from "@warden/files";
import type { ReportedData } from "@warden/protocol";
import {
  type AttemptFolder,
  FIRST_STATUS,
  OUTPUT_LOST_DETAIL,
  type OutputLimits,
  outputLimitDetail,
  type RunnerOutcome,
  type RunnerStatus,
  type Task,
} from "@warden/run-folder";
import { DeltaRedactor, type RedactingStream, type Redactor } from "@warden/secrets";
import type { Failure } from "../process/supervisor.ts";
import { bounded } from "./bounded.ts";
import { Spool } from "./spool.ts";
import { type EntryStyle, formatEntry } from "./transcript.ts";

const RETRY_MS = 500;
const OUTPUT_LOST: Failure = { reason: "output_lost", detail: OUTPUT_LOST_DETAIL };

/**
 * All that the runner writes. Nothing here throws on a full disk. It calls `stopWork` when a log passes its limit, and
 * when the disk has refused too much or for too long.
 */
export class Journal {
  /** The agent's latest summary, whole and with its secrets. The status has only its start. */
  lastWords = "";
  readonly #redactor: Redactor;
  readonly #harnessLines: DeltaRedactor;
  /** All that goes into an agent's logs passes through these. A command's logs are exact, so it has none. */
  readonly #redacting = new Map<Spool, RedactingStream>();
  readonly #statusFile: string;
  readonly #limits: OutputLimits;
  readonly #stopWork: (failure: Failure) => void;
  readonly #report: Spool;
  readonly #stream: Spool;
  readonly #output: Spool;
  readonly #terminal: Spool;
  /** A command's output holds nothing of warden's, but for the notes of its check. */
  readonly #hasTranscript: boolean;
  #written = "";
  #isInLine = false;
  #upcoming: NodeJS.Immediate | undefined;
  #retry: NodeJS.Timeout | undefined;
  #cancelDiskDeadline: (() => void) | null = null;
  #isDiskOverdue = false;
  #isConcluded = false;
  #hasStoppedWork = false;
  #hasLostOutput = false;
  #status: RunnerStatus = structuredClone(FIRST_STATUS);

  constructor(folder: AttemptFolder, task: Task, redactor: Redactor, stopWork: (failure: Failure) => void) {
    const { maxBytes, bytesElsewhere = 0 } = task.output;
    this.#redactor = redactor;
    this.#harnessLines = new DeltaRedactor(redactor);
    this.#statusFile = folder.status;
    this.#limits = task.output;
    this.#stopWork = stopWork;
    this.#report = new Spool(folder.report);
    this.#stream = new Spool(folder.harnessStream);
    this.#output = new Spool(folder.run.output, maxBytes - bytesElsewhere);
    this.#terminal = new Spool(folder.run.terminal, maxBytes);
    this.#hasTranscript = task.work.kind === "agent";
    if (this.#hasTranscript)
      for (const spool of [this.#output, this.#terminal]) this.#redacting.set(spool, redactor.stream());
    this.#flushSoon();
  }

  get status(): Readonly<RunnerStatus> {
    return this.#status;
  }

  /** Text from the work must have been through `safe`. */
  update(change: Partial<RunnerStatus>): void {
    const before = this.#status;
    this.#status = { ...before, ...change };
    if (!this.#status.question?.abridged) this.#status.wholeQuestion = undefined;
    if (this.#status.activity !== before.activity || this.#status.question?.id !== before.question?.id) {
      this.#status.activitySince = new Date().toISOString();
    }
    this.#flushSoon();
  }

  safe<Value>(data: Value): Value {
    return bounded(data, this.#redactor);
  }

  /** For text that is about to be cut or changed, after which a secret in it would no longer match. */
  redact(text: string): string {
    return this.#redactor.text(text);
  }

  event<Type extends keyof ReportedData>(type: Type, data: ReportedData[Type]): void {
    const event = { time: new Date().toISOString(), type, data: this.safe(data) };
    this.#add(this.#report, `${JSON.stringify(event)}\n`);
  }

  say(style: EntryStyle, text: string, delegated = false): void {
    if (this.#hasTranscript) this.#addEntry(style, text, delegated);
  }

  /** A note for the log of a command too, on a line of its own. */
  announce(text: string): void {
    this.endLine();
    this.#addEntry("note", text, false);
  }

  endLine(): void {
    if (this.#isInLine) this.output("\n");
  }

  /** It is redacted twice, since taking out an escape code can break a secret up or join one together. */
  readable(text: string): string {
    return this.redact(plainText(this.redact(text)));
  }

  harnessLine(line: string): void {
    this.#add(this.#stream, `${this.#harnessLines.line(line)}\n`);
  }

  /** Adds to the run's output: a command's byte for byte, and an agent's less its secrets. */
  output(content: Buffer | string): void {
    if (content.length > 0) this.#isInLine = content.slice(-1).toString() !== "\n";
    this.#add(this.#output, content);
  }

  terminalOutput(bytes: Buffer): void {
    this.#add(this.#terminal, bytes);
  }

  /** With null, the attempt reads as interrupted. */
  conclude(outcome: RunnerOutcome | null): void {
    const failure = outcome?.failure
      ? { ...outcome.failure, detail: this.safe(plainText(outcome.failure.detail)) }
      : null;
    this.#isConcluded = true;
    if (!outcome || failure) this.say("note", failure?.detail ?? "it was interrupted");
    this.update({ activity: "idle", question: null, outcome: outcome && { ...outcome, failure } });
  }

  /** Waits until the logs are written, and the outcome if there is one, for `disk_full_timeout` at most. False if it gave up. */
  async drain(givesUp: () => boolean): Promise<boolean> {
    this.#endRedacting();
    while (!this.#flush()) {
      if (this.#isDiskOverdue || givesUp()) {
        this.#hasLostOutput ||= !this.#flushLogs();
        return false;
      }
      await sleep(RETRY_MS);
    }
    return true;
  }

  /** The last try, as the process exits. False if any output is lost. */
  close(): boolean {
    this.#endRedacting();
    return this.#flushLogs() && !this.#hasLostOutput;
  }

  #addEntry(style: EntryStyle, text: string, delegated: boolean): void {
    const readable = this.readable(text);
    if (readable.trim() !== "") this.output(`${formatEntry(style, readable, delegated)}\n`);
  }

  #endRedacting(): void {
    for (const [spool, stream] of this.#redacting) spool.add(stream.end());
  }

  #add(spool: Spool, content: Buffer | string): void {
    spool.add(this.#redacting.get(spool)?.write(content) ?? content);
    if (spool.hasOverflowed) this.#loseOutput();
    else if (spool.isPastLimit)
      this.#stop({ reason: "output_limit", detail: outputLimitDetail(this.#limits.maxBytes) });
    this.#flushSoon();
  }

  #loseOutput(): void {
    this.#hasLostOutput = true;
    this.#stop(OUTPUT_LOST);
  }

  #stop(failure: Failure): void {
    if (!this.#hasStoppedWork) this.#stopWork(failure);
    this.#hasStoppedWork = true;
  }

  #flushSoon(): void {
    this.#upcoming ??= setImmediate(() => {
      this.#upcoming = undefined;
      this.#flush();
    });
  }

  /** False while something that matters is unwritten. */
  #flush(): boolean {
    const areLogsWritten = this.#flushLogs();
    // Events first: whoever has read a status can count on the events that led to it.
    const isStatusWritten = this.#report.flush() && this.#writeStatus(areLogsWritten);
    clearTimeout(this.#retry);
    if (!areLogsWritten || !isStatusWritten) this.#retry = setTimeout(() => this.#flush(), RETRY_MS).unref();
    // Quiet work can go on without a status, but nothing comes of a question or an outcome that no one can read.
    const isStatusNeeded = this.#isConcluded || this.#status.question !== null;
    const isHeldUp = !areLogsWritten || (!isStatusWritten && isStatusNeeded);
    this.#watchDisk(isHeldUp);
    return !isHeldUp;
  }

  get #spools(): Spool[] {
    return [this.#stream, this.#terminal, this.#output, this.#report];
  }

  #flushLogs(): boolean {
    return this.#spools.map((spool) => spool.flush()).every(Boolean);
  }

  #watchDisk(isHeldUp: boolean): void {
    if (isHeldUp) {
      this.#cancelDiskDeadline ??= setDeadline(this.#limits.diskFullMs, () => {
        this.#isDiskOverdue = true;
        this.#loseOutput();
      });
    } else {
      this.#cancelDiskDeadline?.();
      this.#cancelDiskDeadline = null;
    }
  }

  #writeStatus(areLogsWritten: boolean): boolean {
    // An outcome vouches for the output, also if this process is killed or the power fails before the daemon looks.
    const ended = areLogsWritten ? this.#status.outcome : null;
    if (ended && !this.#spools.every((spool) => spool.sync())) this.#hasLostOutput = true;
    const outcome = ended && this.#hasLostOutput ? { ...ended, failure: OUTPUT_LOST } : ended;
    const content = JSON.stringify({ ...this.#status, outcome });
    try {
      if (content !== this.#written) replaceFile(this.#statusFile, content);
    } catch {
      return false;
    }
    this.#written = content;
    return true;
  }
}
