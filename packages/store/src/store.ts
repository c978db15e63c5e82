/** A record with what the store needs to find it again. The store never looks inside `value`. */
export interface Entry<Value> {
  id: string;
  /** Counts from 1, and rises by one with each write. */
  rev: number;
  /** For each index that lists this record: its position there. Positions sort as text, ties by id. */
  keys: Record<string, string>;
  /** Terms that no other record of the collection may hold. For runs: no other open run. */
  unique: string[];
  value: Value;
}

export interface RunChange<Run, Transition> {
  entry: Entry<Run>;
  closed: boolean;
  /** These enter the feed exactly once, in this order, if and only if the change is stored. */
  transitions: Transition[];
}

export interface RunQuery {
  scope: "open" | "closed" | "all";
  /** The index that picks the runs and gives their order. */
  by: string;
  /** Other indexes that must list them too. */
  having?: string[];
  order: "ascending" | "descending";
  /** Where an earlier page ended. */
  cursor?: string;
  limit: number;
}

export interface Page<Value> {
  entries: Entry<Value>[];
  /** How many match the query, on all pages. */
  total: number;
  nextCursor: string | null;
}

export interface FeedEntry<Transition> {
  /** Counts from 1, with no gap. */
  seq: number;
  transition: Transition;
}

export type DocumentQuery = Omit<RunQuery, "scope" | "having">;

/** A collection of records other than runs. */
export interface Documents<Value> {
  get(id: string): Promise<Entry<Value> | null>;
  list(): Promise<Entry<Value>[]>;
  /** Costs the same however many documents the index does not list. */
  page(query: DocumentQuery): Promise<Page<Value>>;
  /** All or nothing. */
  put(...entries: Entry<Value>[]): Promise<void>;
  remove(id: string): Promise<void>;
}

/**
 * Every read is complete or throws a `WardenError`, and shows only what has been acknowledged or is about to be.
 * A write is on disk when its promise resolves.
 */
export interface Store<Run, Transition> {
  /** All or nothing. The changes are all open or all closed. A stale `rev` or a taken term is a `conflict`. */
  saveRuns(changes: RunChange<Run, Transition>[]): Promise<void>;
  getRun(id: string): Promise<Entry<Run> | null>;
  /**
   * A run that closes during the call is listed and counted once.
   * The page holds what `show` makes of each run, so that the whole records of a long one need not be kept.
   */
  listRuns<Shown = Run>(query: RunQuery, show?: (run: Run) => Shown): Promise<Page<Shown>>;
  findRunIds(prefix: string, limit: number): Promise<string[]>;
  readFeed(after: number, limit: number): Promise<FeedEntry<Transition>[]>;
  documents<Value>(collection: DocumentCollection): Documents<Value>;
  close(): Promise<void>;
}

export type DocumentCollection = "settings" | "projects" | "schedules" | "changes";
