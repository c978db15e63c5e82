import { setImmediate as nextTurn } from "node:timers/promises";
import { closedOf, frozenCopy, toPut } from "../entries.ts";
import type { RunChange } from "../store.ts";
import { CommitPlan, type RunPut } from "./commit-plan.ts";
import type { RunState } from "./run-state.ts";

interface Request {
  closed: boolean;
  changes: RunPut[];
  resolve(): void;
  reject(error: unknown): void;
}

/** Saves that arrive while a commit is under way share the next one, and so its two syncs. */
export class GroupCommit {
  private queue: Request[] = [];
  private wasClosing = false;

  constructor(private readonly runs: RunState) {}

  async save(changes: RunChange<unknown, unknown>[]): Promise<void> {
    const { engine } = this.runs;
    engine.assertUsable();
    const closed = closedOf(changes);
    if (closed === undefined) return;
    const puts = changes.map(({ entry, transitions }) => ({
      put: toPut(entry, engine.writer),
      transitions: frozenCopy(transitions),
    }));
    await new Promise<void>((resolve, reject) => {
      const request = { closed, changes: puts, resolve, reject };
      this.queue.push(request);
      // Others may go first, but its own turn does not end without it: the next turn may close the store.
      void engine.withLock(async () => {
        while (this.queue.includes(request)) await this.commitNextGroup();
      });
    });
  }

  private async commitNextGroup(): Promise<void> {
    const { engine } = this.runs;
    // Runs that close free their slots, and those who fill them answer in the next turn. They go before more closings.
    if (this.wasClosing) await nextTurn().then(nextTurn);
    const group = this.takeGroup();
    if (!group[0]) return;
    this.wasClosing = group[0].closed;
    try {
      await engine.recover();
      const plan = new CommitPlan(this.runs, group[0].closed);
      for (const request of group) {
        try {
          plan.add(request.changes);
        } catch (error) {
          request.reject(engine.noticed(error));
        }
      }
      if (plan.puts.length > 0) await plan.commit();
      for (const request of group) request.resolve();
    } catch (error) {
      for (const request of group) request.reject(engine.noticed(error));
    }
  }

  /** The two collections take turns. */
  private takeGroup(): Request[] {
    const other = split(this.queue, !this.wasClosing);
    const { group, passed } = other.group.length > 0 ? other : split(this.queue, this.wasClosing);
    this.queue = passed;
    return group;
  }
}

/**
 * A commit goes to one collection, so a request may have to overtake some for the other.
 * It never overtakes a change to the same run, nor, if it is a new run, one that may free its name.
 */
function split(queue: Request[], closed: boolean): { group: Request[]; passed: Request[] } {
  const group: Request[] = [];
  const passed: Request[] = [];
  const passedIds = new Set<string>();
  const mustWait = ({ put }: RunPut): boolean =>
    passedIds.has(put.id) || (put.rev === 1 && Boolean(put.unique?.length));
  for (const request of queue) {
    if (request.closed === closed && (passed.length === 0 || !request.changes.some(mustWait))) {
      group.push(request);
      continue;
    }
    passed.push(request);
    for (const { put } of request.changes) passedIds.add(put.id);
  }
  return { group, passed };
}
