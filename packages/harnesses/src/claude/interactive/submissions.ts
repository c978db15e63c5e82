import { asFields, asOutput, asText, type Fields } from "../../common/fields.ts";
import { HistoryFile, timeOf } from "../../common/history-file.ts";
import type { Locate, ReceiptStage } from "../../harness.ts";
import type { TerminalLink } from "../../interactive.ts";
import { describeBlock } from "../inputs.ts";

interface Submission {
  /** Of the operator's message, if it is one. */
  id: string | null;
  text: string;
  at: number;
  /** It was typed during a turn. */
  isQueued: boolean;
  /** The turn has since come to a point at which it takes up its queue. */
  isDue: boolean;
  hasPassed: boolean;
  /** When the turn in which it was typed came to rest. */
  restedAt?: number;
}

/** Claude Code writes its transcript in batches, a little after the fact. */
const TRANSCRIPT_LAG_MS = 5000;
const REMEMBERED = 100;

/**
 * Follows what was submitted in the terminal until the model has it. warden's hook runs beside the user's, and cannot
 * tell whether one of those blocks the text. Only the transcript shows that.
 */
export class Submissions {
  readonly #link: TerminalLink;
  readonly #locate: Locate;
  readonly #startedAt = Date.now();
  #open: Submission[] = [];
  /** With those that are settled, whose entries must not be taken for an earlier one's. */
  #latest: Submission[] = [];
  #transcript: { path: string; file: HistoryFile } | null = null;
  /** A quick hook of the user's can block a text before warden's hook has told of it. */
  #earlyNotice: string | null = null;
  #hasTranscript = false;

  constructor(link: TerminalLink, locate: Locate) {
    this.#link = link;
    this.#locate = locate;
  }

  get areQueued(): boolean {
    return this.#open.some(({ isQueued, isDue }) => isQueued && !isDue);
  }

  /** Each conversation has a transcript of its own. */
  follow(transcript: string | null): void {
    if (transcript === null || transcript === this.#transcript?.path) return;
    this.#transcript = { path: transcript, file: new HistoryFile(transcript, this.#startedAt, this.#locate) };
  }

  add(submission: Pick<Submission, "id" | "at" | "isQueued">, text: string): void {
    const { id, isQueued } = submission;
    const added: Submission = { ...submission, text, isDue: !isQueued, hasPassed: false };
    const isBlocked = this.#earlyNotice?.trimEnd().endsWith(`Original prompt: ${text}`.trimEnd());
    this.#earlyNotice = null;
    this.#open.push(added);
    this.#latest = [...this.#latest, added].slice(-REMEMBERED);
    if (isBlocked) this.#settle(added, "blocked");
    else if (id !== null && isQueued) this.#link.emit({ kind: "receipt", id, stage: "queued" });
  }

  /** The model is at work, so whatever began the turn has reached it, also if no transcript is kept. */
  noteReply(): void {
    this.look();
    for (const each of this.#open.filter(({ isQueued }) => !isQueued)) this.#settle(each, "delivered");
  }

  takeUpQueued(): void {
    for (const each of this.#open) each.isDue = true;
    this.look();
  }

  rest(): void {
    // After Esc, what was queued is back in the input box.
    for (const each of this.#open.filter(({ isDue }) => !isDue)) this.#settle(each, "dropped");
    for (const each of this.#open) each.restedAt ??= Date.now();
  }

  look(): void {
    for (const entry of this.#transcript?.file.readOn("user", "system", "queue-operation") ?? [])
      this.#read(entry);
    for (const each of this.#open.filter(({ isDue }) => isDue)) {
      const isOverdue =
        each.isQueued && each.restedAt !== undefined && Date.now() - each.restedAt > TRANSCRIPT_LAG_MS;
      if (each.hasPassed) this.#settle(each, "delivered");
      // A hook that blocks a text during a turn leaves no trace of it in the transcript.
      else if (isOverdue) this.#settle(each, this.#hasTranscript ? "blocked" : "delivered");
    }
  }

  #read(entry: Fields): void {
    this.#hasTranscript = true;
    if (entry.promptSubmitEnding) {
      const blocked = this.#open.findLast(({ isQueued }) => !isQueued);
      this.#link.emit({ kind: "input_blocked", text: describeBlock(entry.content) });
      if (blocked) this.#settle(blocked, "blocked");
      else this.#earlyNotice = asText(entry.content);
    } else if (entry.promptSource) {
      // This entry is dated before the hooks ran. A text that was typed as a turn ended may start the next one.
      const text = asOutput(asFields(entry.message).content).trim();
      const submission =
        this.#open.find((each) => each.text.trim() === text) ?? this.#open.find(({ isQueued }) => !isQueued);
      if (submission) submission.hasPassed = true;
    } else if (entry.operation === "enqueue") {
      const submission = this.#latest.findLast(({ at }) => at <= timeOf(entry));
      if (submission) submission.hasPassed = true;
    }
  }

  #settle(submission: Submission, stage: ReceiptStage): void {
    this.#open = this.#open.filter((each) => each !== submission);
    if (stage === "delivered") this.#link.emit({ kind: "input_accepted" });
    if (submission.id !== null) this.#link.emit({ kind: "receipt", id: submission.id, stage });
  }
}
