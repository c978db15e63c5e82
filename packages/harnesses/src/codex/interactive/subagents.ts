/** Which subagents are at work. Hooks and each thread's rollout tell of them in no fixed order. */
export class Subagents {
  /** The latest turn of each thread; null for one that is spawned and has not begun. */
  readonly #turns = new Map<unknown, unknown>();
  readonly #ended = new Set<unknown>();

  get areWorking(): boolean {
    return [...this.#turns.values()].some((turn) => !this.#ended.has(turn));
  }

  spawn(thread: unknown): void {
    if (!this.#turns.has(thread)) this.#turns.set(thread, null);
  }

  start(thread: unknown, turn: unknown): void {
    this.#turns.set(thread, turn);
  }

  isAt(turn: unknown): boolean {
    return [...this.#turns.values()].includes(turn) && !this.#ended.has(turn);
  }

  end(turn: unknown): void {
    this.#ended.add(turn);
  }
}
