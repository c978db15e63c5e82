import { badInput, messageOf, WardenError } from "@warden/base";
import type { Change } from "./format/line.ts";
import type { IndexView } from "./level/index-view.ts";
import { idOf, uniqueRange } from "./level/postings.ts";
import type { Entry, RunChange } from "./store.ts";

export function toEntry<Value>({ id, rev, keys = {}, unique = [], value, json }: Change): Entry<Value> {
  return { id, rev, keys, unique, value: json === undefined ? value : JSON.parse(json) };
}

export function shownAs<Value, Shown>(entry: Entry<Value>, show?: (value: Value) => Shown): Entry<Shown> {
  return { ...entry, value: show ? show(entry.value) : (entry.value as unknown as Shown) };
}

/** What is stored is the value at the time of the call, whatever the caller does to it while the write waits. */
export function toPut({ id, rev, keys, unique, value }: Entry<unknown>, writer: string): Change {
  if (id === "" || id.includes("\0") || !Number.isSafeInteger(rev) || rev < 1) {
    throw badInput(
      `the record ${JSON.stringify(id)} at revision ${rev} cannot be stored`,
      "give it an id that is not empty and has no NUL, and a whole revision from 1",
    );
  }
  return { op: "put", id, rev, writer, ...frozenCopy({ keys, unique }), json: toJson(value) };
}

export function frozenCopy<Value extends object>(value: Value): Value {
  return JSON.parse(toJson(value));
}

function toJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch (cause) {
    throw new WardenError(
      "bad_input",
      `the record cannot be stored: ${messageOf(cause)}`,
      "use plain JSON data",
      {
        cause,
      },
    );
  }
}

export function assertNewer(put: Pick<Change, "id" | "rev">, storedRev: number): void {
  if (put.rev > storedRev) return;
  throw new WardenError(
    "conflict",
    `${put.id} has changed: revision ${put.rev} is not newer than the stored revision ${storedRev}`,
    "read it again, then repeat the change",
  );
}

export function holderOf(view: IndexView, term: string): string | undefined {
  const posting = view.postings.first(uniqueRange(term));
  return posting && idOf(posting);
}

export function termTaken(term: string, holder: string): WardenError {
  return new WardenError(
    "conflict",
    `${JSON.stringify(term)} is already taken by ${holder}`,
    "choose another, or wait until that one no longer holds it",
  );
}

export function reopened(id: string): WardenError {
  return new WardenError("conflict", `run ${id} is closed, and cannot be opened again`, "start a new run");
}

/** Whether one save's runs are closed. Undefined if it has none. */
export function closedOf(changes: RunChange<unknown, unknown>[]): boolean | undefined {
  const closed = changes[0]?.closed;
  if (changes.every((change) => change.closed === closed)) return closed;
  throw badInput("one save mixes open and closed runs", "save them separately");
}
