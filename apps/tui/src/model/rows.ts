import { type FleetView, latestRunOf } from "@warden/client";
import {
  hasEndedTurn,
  INBOX_KINDS,
  type InboxKind,
  inboxOf,
  isTrial,
  keepingOrder,
  needsOperator,
  type Plan,
  plansOf,
} from "@warden/presentation";
import { type Change, isClosed, type Run } from "@warden/protocol";

/** One line of a list. It has a run, a change, or both. */
export interface Row {
  /** It stays the same while the row moves. */
  key: string;
  group: "waiting" | "working" | "finished";
  /** Why it is in the inbox. */
  kind: InboxKind | null;
  /** In the inbox, the change's latest run. Null if that has been closed for too long to be listed. */
  run: Run | null;
  change: Change | null;
}

const FINISHED_SHOWN = 10;

/**
 * One row for each change, or for a run that has none: what waits for a person, then what is under way, then the last few
 * that are over. `shown` are the rows that are on the screen now, and `changes` is null until they are read.
 */
export function inboxRows(runs: Run[], changes: Change[] | null, shown: Row[]): Row[] {
  const waiting = keepingOrder(keysOfWaiting(shown), inboxOf(runs, changes ?? []))
    .sort((a, b) => INBOX_KINDS.indexOf(a.kind) - INBOX_KINDS.indexOf(b.kind))
    .map(({ key, kind, run, change }): Row => ({ key, group: "waiting", kind, run, change }));
  const taken = new Set(waiting.map(({ key }) => key));
  const rowsFor = (group: Row["group"], pairs: [Run | null, Change | null][]): Row[] =>
    pairs.flatMap(([run, change]) => {
      const key = change?.id ?? run?.change_id ?? run?.id ?? "";
      if (taken.has(key) || (run && isTrial(run))) return [];
      taken.add(key);
      return { key, group, kind: null, run, change };
    });
  const [runsById, changesById] = [byId(runs), byId(changes ?? [])];
  const open = runs.filter(({ state }) => !isClosed(state));
  const working = rowsFor("working", [
    ...open.map((run): [Run, Change | null] => [run, changesById.get(run.change_id ?? "") ?? null]),
    ...(changes ?? []).map((change): [Run | null, Change] => [
      runsById.get(latestRunOf(change)) ?? null,
      change,
    ]),
  ]);
  // Until the changes are read, a run with a branch may yet turn out to be waiting.
  const closed = runs.filter(
    ({ state, change_id }) => isClosed(state) && (changes !== null || change_id === null),
  );
  const finished = rowsFor(
    "finished",
    closed.map((run) => [run, null]),
  );
  // A follow-up is listed before its change is read again.
  const current = waiting.map((row): Row => {
    const run = isAtRest(row) && open.find(({ change_id }) => change_id === row.key);
    return run ? { ...row, group: "working", kind: null, run } : row;
  });
  return [
    ...current.filter(({ group }) => group === "waiting"),
    ...current.filter(({ group }) => group === "working"),
    ...working,
    ...finished.slice(0, FINISHED_SHOWN),
  ];
}

/** One row for each run. One that begins to need a person goes below those that did already. */
export function runRows(runs: Run[], changes: Change[] | null, shown: Row[]): Row[] {
  const changesById = byId(changes ?? []);
  const rows = runs.map((run): Row => {
    const group = needsOperator(run) ? "waiting" : isClosed(run.state) ? "finished" : "working";
    return { key: run.id, group, kind: null, run, change: changesById.get(run.change_id ?? "") ?? null };
  });
  const sinceOf = ({ run }: Row): string => run?.activity_since ?? run?.state_since ?? "";
  const waiting = rows
    .filter(({ group }) => group === "waiting")
    .sort((a, b) => sinceOf(a).localeCompare(sinceOf(b)));
  return [...keepingOrder(keysOfWaiting(shown), waiting), ...rows.filter(({ group }) => group !== "waiting")];
}

/** Whether it has a change on which no run is working. */
export function isAtRest(row: Row): row is Row & { change: Change } {
  const { run, change } = row;
  return change !== null && change.state !== "working" && (run === null || isClosed(run.state));
}

/** The commit that a decision on the row would be about. An agent that has ended its turn has one for its work so far. */
export function tipOf(row: Row | null): string | null {
  if (!row?.change) return null;
  const isIdle = row.change.reason === "idle" && row.run !== null && hasEndedTurn(row.run);
  return isIdle || isAtRest(row) ? row.change.head : null;
}

/** The run that an action on the row names. */
export function runIdOf({ key, run, change }: Row): string {
  return run?.id ?? (change ? latestRunOf(change) : key);
}

const plans = new WeakMap<FleetView, Plan[]>();

export function planOf(row: Row, fleet: FleetView | null): Plan | undefined {
  if (!fleet) return undefined;
  const all = plans.get(fleet) ?? plansOf(fleet.runs);
  plans.set(fleet, all);
  return all.find(({ steps }) => steps.some(({ run }) => isOf(row, run)));
}

/** Whether the run is the row's own, or another of its change. */
export function isOf({ run, change }: Row, { id, change_id }: Run): boolean {
  return id === run?.id || (change_id !== null && change_id === (change?.id ?? run?.change_id));
}

function keysOfWaiting(rows: Row[]): string[] {
  return rows.flatMap(({ group, key }) => (group === "waiting" ? key : []));
}

function byId<Item extends { id: string }>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}
