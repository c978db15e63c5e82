import type { Screen, TerminalLink } from "../../interactive.ts";

interface Submission {
  /** Of the operator's message, if it is one. */
  id: string | null;
  text: string;
  turn: unknown;
}

const NOTICE = /^• (?:Blocked|Stopped) by hook\n((?: {2}.*\n)+)/gm;
const NOTICE_PATIENCE_MS = 3000;

/**
 * Follows what was submitted in the terminal until the model has it. warden's hook runs beside the user's, and cannot
 * tell whether one of those blocks the text. Only the rollout shows that, and only the screen has the hook's words.
 */
export class Submissions {
  readonly #link: TerminalLink;
  #open: Submission[] = [];
  #blockedAt: number | null = null;

  constructor(link: TerminalLink) {
    this.#link = link;
  }

  add(submission: Submission): void {
    this.#open.push(submission);
  }

  /** The rollout has a message of the user's. */
  accept(text: string): void {
    const index = this.#open.findIndex((each) => each.text === text);
    const id = this.#open.splice(Math.max(index, 0), 1)[0]?.id ?? null;
    this.#link.emit({ kind: "input_accepted" });
    if (id !== null) this.#link.emit({ kind: "receipt", id, stage: "delivered" });
  }

  /** In a turn that ran to its end, only a hook can have kept a submission out. */
  endTurn(turn: unknown, isComplete: boolean): void {
    for (const { id } of this.#open.filter((each) => each.turn === turn)) {
      if (isComplete) this.#blockedAt = Date.now();
      if (id !== null) this.#link.emit({ kind: "receipt", id, stage: isComplete ? "blocked" : "dropped" });
    }
    this.#open = this.#open.filter((each) => each.turn !== turn);
  }

  tick({ lines }: Screen): void {
    if (this.#blockedAt === null) return;
    const notice = [...`${lines.map((line) => line.trimEnd()).join("\n")}\n`.matchAll(NOTICE)].at(-1)?.[1];
    if (notice === undefined && Date.now() - this.#blockedAt < NOTICE_PATIENCE_MS) return;
    this.#blockedAt = null;
    const words = notice?.replace(/[\s└]+/g, " ").trim();
    this.#link.emit({
      kind: "input_blocked",
      text: `a hook of Codex's blocked it${words ? `: ${words}` : ""}`,
    });
  }
}
