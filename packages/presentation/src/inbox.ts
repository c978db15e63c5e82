import type { Change, Run } from "@warden/protocol";
import { awaitsPerson } from "./change-words.ts";
import { hasEndedTurn, type Tone } from "./run-words.ts";

/** From the most urgent to the least. */
export const INBOX_KINDS = ["question", "turn", "interrupted", "blocked", "ready"] as const;
export type InboxKind = (typeof INBOX_KINDS)[number];

export const INBOX_WORDS: Record<InboxKind, { label: string; tone: Tone }> = {
  question: { label: "asks", tone: "yellow" },
  turn: { label: "your turn", tone: "yellow" },
  interrupted: { label: "interrupted", tone: "yellow" },
  blocked: { label: "blocked", tone: "red" },
  ready: { label: "ready", tone: "green" },
};

/** One thing that waits for a person: an open run, with its change if it has one, or a change at rest. */
export type InboxItem = {
  /** The id of the change, or of a run that has none. It stays the same while the item changes its kind. */
  key: string;
  /** When it began to wait. */
  since: string;
} & (
  | { kind: "question" | "turn" | "interrupted"; run: Run; change: Change | null }
  /** `run` is its latest, and is null if that has been closed for too long to be listed. */
  | { kind: "blocked" | "ready"; run: Run | null; change: Change }
);

/** What waits for a person, by kind, and within a kind what has waited longest first. A change is there once. */
export function inboxOf(runs: Run[], changes: Change[]): InboxItem[] {
  const changesById = new Map(changes.map((change) => [change.id, change]));
  const runsById = new Map(runs.map((run) => [run.id, run]));
  const items = new Map<string, InboxItem>();
  for (const run of runs) {
    const kind = kindOf(run);
    if (kind === null) continue;
    const key = run.change_id ?? run.id;
    const since = run.activity_since ?? run.state_since;
    items.set(key, { key, since, kind, run, change: changesById.get(key) ?? null });
  }
  for (const change of changes) {
    if (items.has(change.id) || !awaitsPerson(change)) continue;
    const kind = change.state === "blocked" ? "blocked" : "ready";
    const run = runsById.get(change.runs.at(-1) ?? "") ?? null;
    items.set(change.id, { key: change.id, since: change.updated_at, kind, run, change });
  }
  return [...items.values()].sort(
    (a, b) =>
      INBOX_KINDS.indexOf(a.kind) - INBOX_KINDS.indexOf(b.kind) || Date.parse(a.since) - Date.parse(b.since),
  );
}

/** Leaves the rows that are on screen in their order, and puts new ones below, so that none takes another's place. */
export function keepingOrder<Item extends { key: string }>(shown: string[], items: Item[]): Item[] {
  const places = new Map(shown.map((key, place) => [key, place]));
  const placeOf = ({ key }: Item): number => places.get(key) ?? shown.length;
  return [...items].sort((a, b) => placeOf(a) - placeOf(b));
}

function kindOf(run: Run): "question" | "turn" | "interrupted" | null {
  if (run.state === "interrupted") return "interrupted";
  if (run.activity === "needs_input") return "question";
  return hasEndedTurn(run) ? "turn" : null;
}
