import { assertNewer, reopened, termTaken } from "../entries.ts";
import { fromSortable, type Stored, termOf } from "./rows.ts";
import type { Session } from "./session.ts";

const HOLDERS = "select term, id from warden.terms where collection = $1 and term = any ($2)";

/** Throws `conflict` for a stale revision, a reopened run or a taken term. Gives the last put of each record. */
export async function checkRules(
  session: Session,
  collection: string,
  puts: Stored[],
  before: Map<string, Stored>,
): Promise<Stored[]> {
  const latest = new Map<string, Stored>();
  for (const put of puts) {
    const earlier = latest.get(put.id) ?? before.get(put.id);
    if (earlier?.closed && !put.closed) throw reopened(put.id);
    assertNewer(put, earlier?.rev ?? 0);
    latest.set(put.id, put);
  }

  const claims = [...latest.values()].flatMap(({ id, closed, unique }) =>
    closed ? [] : unique.map((name) => ({ id, name, term: termOf("unique", name) })),
  );
  const terms = claims.map(({ term }) => term);
  const rows =
    terms.length > 0 ? await session.query<{ term: string; id: string }>(HOLDERS, [collection, terms]) : [];
  // A record that is rewritten holds only what it claims now.
  const holders = new Map(
    rows.map(({ term, id }) => [term, fromSortable(id)] as const).filter(([, id]) => !latest.has(id)),
  );
  for (const { id, name, term } of claims) {
    const holder = holders.get(term) ?? id;
    if (holder !== id) throw termTaken(name, holder);
    holders.set(term, id);
  }
  return [...latest.values()];
}
