import type { ListQuery } from "@warden/protocol";
import type { Identity } from "./identity.ts";

/** Keeps a run's listing to its own children. Null if it asks for another run's, of which it may see none. */
export function scopeListing({ run_id }: Identity, query: ListQuery): ListQuery | null {
  if (run_id === null) return query;
  return (query.parent_id ?? run_id) === run_id ? { ...query, parent_id: run_id } : null;
}
