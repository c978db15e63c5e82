import { awaitsDependencies } from "../../runs/derived.ts";
import type { RunRecord } from "../../runs/record.ts";

/** What decides who may start, at one moment. The runs of no project count as one project, null. */
export interface Rules {
  /** How many slots each project holds. */
  held: Map<string | null, number>;
  limitOf(project: string | null): number;
  isOutOfBudget(project: string | null): boolean;
  isReady(record: RunRecord): boolean;
}

interface Waiting {
  record: RunRecord;
  ticket: number;
}

/**
 * One project's queued runs, oldest first. Agents are listed apart, so that all can be skipped at once when the budget
 * is spent.
 */
interface Line {
  /** The runs of the landing queue go first, since other work may be waiting for them. */
  landing: Map<string, Waiting>;
  commands: Map<string, Waiting>;
  agents: Map<string, Waiting>;
  servedAt: number;
}

/** Whose turn it is. Its cost follows the number of projects, and not the length of the queue. */
export class Turns {
  private readonly lines = new Map<string | null, Line>();
  private tickets = 0;

  /** Call this for each change to a run. */
  notice(record: RunRecord): void {
    const line = this.lines.get(record.project) ?? {
      landing: new Map(),
      commands: new Map(),
      agents: new Map(),
      servedAt: 0,
    };
    this.lines.set(record.project, line);
    const lane =
      record.trigger === "landing" ? line.landing : record.command === null ? line.agents : line.commands;
    // A run joins the line only once its dependencies are done, so that a long plan adds nothing to the cost of a turn.
    if (record.state !== "queued" || awaitsDependencies(record)) lane.delete(record.id);
    else lane.set(record.id, { record, ticket: lane.get(record.id)?.ticket ?? ++this.tickets });
  }

  /** Each slot goes to the project that holds the fewest, and among those to the one that was served longest ago. */
  take(slots: number, rules: Rules): RunRecord[] {
    const contenders = [...this.lines].map(([project, line]) => {
      const lanes =
        line.agents.size > 0 && !rules.isOutOfBudget(project)
          ? [line.commands, line.agents]
          : [line.commands];
      const first = [...line.landing.values()]
        .filter(({ record }) => record.command !== null || !rules.isOutOfBudget(project))
        .map(({ record }) => ({ record, ticket: 0 }));
      const runs = oldestFirst(
        [first, ...lanes].map((lane) => lane.values()),
        rules,
      );
      return { line, runs, held: rules.held.get(project) ?? 0, limit: rules.limitOf(project) };
    });
    const taken: RunRecord[] = [];
    while (taken.length < slots) {
      const [next] = contenders.sort((a, b) => a.held - b.held || a.line.servedAt - b.line.servedAt);
      if (!next) break;
      const record = next.held < next.limit && next.runs.next().value;
      if (!record) {
        contenders.shift();
        continue;
      }
      taken.push(record);
      next.held += 1;
      next.line.servedAt = ++this.tickets;
    }
    return taken;
  }
}

function* oldestFirst(lanes: Iterator<Waiting, undefined>[], rules: Rules): Generator<RunRecord, undefined> {
  const heads = lanes.map((lane) => ({ lane, waiting: lane.next().value }));
  for (;;) {
    const [head] = heads.sort((a, b) => (a.waiting?.ticket ?? Infinity) - (b.waiting?.ticket ?? Infinity));
    if (!head?.waiting) return;
    const { record } = head.waiting;
    head.waiting = head.lane.next().value;
    if (rules.isReady(record)) yield record;
  }
}
