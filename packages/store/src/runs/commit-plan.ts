import { assertNewer, holderOf, reopened, termTaken } from "../entries.ts";
import type { Change, FeedItem } from "../format/line.ts";
import type { RunState } from "./run-state.ts";

export interface RunPut {
  put: Change;
  transitions: unknown[];
}

/** One commit to `agents` or `closed`, gathered from several callers. Each is checked against those before it. */
export class CommitPlan {
  readonly puts: Change[] = [];
  private readonly items: FeedItem[] = [];
  private readonly latest = new Map<string, Change>();
  private readonly holders = new Map<string, string>();

  constructor(
    private readonly runs: RunState,
    private readonly closed: boolean,
  ) {}

  /** Takes all of them, or throws and takes none. */
  add(changes: RunPut[]): void {
    const own = new Map<string, Change>();
    for (const { put } of changes) {
      assertNewer(put, (own.get(put.id) ?? this.latest.get(put.id))?.rev ?? this.storedRev(put.id));
      own.set(put.id, put);
    }
    if (!this.closed) this.claimTerms(own);
    for (const { put, transitions } of changes) {
      const feed = [...(this.latest.get(put.id)?.feed ?? this.runs.feed.waitingFor(put.id))];
      for (const transition of transitions) {
        const item = { n: this.runs.feed.last + this.items.length + 1, id: put.id, rev: put.rev, transition };
        this.items.push(item);
        feed.push(item);
      }
      const change = feed.length > 0 ? { ...put, feed } : put;
      this.latest.set(put.id, change);
      this.puts.push(change);
    }
  }

  commit(): Promise<void> {
    const onVisible = (): void => this.runs.feed.add(this.items);
    return this.closed
      ? this.runs.commitClosed(this.puts, onVisible)
      : this.runs.commitOpen(this.puts, onVisible);
  }

  private storedRev(id: string): number {
    const isOpen = this.runs.isOpen(id);
    const stamp = this.runs.engine.view(isOpen ? "agents" : "closed").stampOf(id);
    if (stamp && !isOpen && !this.closed) throw reopened(id);
    return stamp?.rev ?? 0;
  }

  private claimTerms(own: Map<string, Change>): void {
    const claimed = new Map<string, string>();
    for (const { id, unique = [] } of own.values()) {
      for (const term of unique) {
        const earlier = this.holderOf(term);
        const holder = claimed.get(term) ?? (earlier === undefined || own.has(earlier) ? id : earlier);
        if (holder !== id) throw termTaken(term, holder);
        claimed.set(term, id);
      }
    }
    for (const [term, id] of claimed) this.holders.set(term, id);
  }

  private holderOf(term: string): string | undefined {
    const id = this.holders.get(term) ?? holderOf(this.runs.engine.view("agents"), term);
    if (id === undefined || this.runs.superseded.has(id)) return undefined;
    const rewritten = this.latest.get(id);
    return !rewritten || rewritten.unique?.includes(term) ? id : undefined;
  }
}
