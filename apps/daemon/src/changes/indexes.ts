import type { Entry } from "@warden/store";
import type { ChangeRecord } from "./record.ts";

/** The names of the store's indexes over changes, each in the order of their last update. They are on disk, so they cannot change. */
export const CHANGE_INDEX = {
  all: "all",
  open: "open",
  closed: "closed",
  unpruned: "unpruned",
  landing: "landing",
  blocked: "blocked",
  proposed: "proposed",
} as const;

export function toEntry(change: ChangeRecord): Entry<ChangeRecord> {
  const { id, rev, updatedAt, closed, isPruned, landing, blocked, isTrial } = change;
  const keys = {
    [CHANGE_INDEX.all]: updatedAt,
    ...(closed === null && { [CHANGE_INDEX.open]: updatedAt }),
    ...(closed !== null && !isPruned && { [CHANGE_INDEX.closed]: updatedAt }),
    ...(!isPruned && { [CHANGE_INDEX.unpruned]: updatedAt }),
    ...(landing && { [CHANGE_INDEX.landing]: updatedAt }),
    ...(isProposed(change) && { [CHANGE_INDEX.proposed]: updatedAt }),
    ...(blocked && closed === null && { [CHANGE_INDEX.blocked]: updatedAt }),
  };
  return { id, rev, keys: isTrial ? {} : keys, unique: [], value: change };
}

/** Whether there may be more to learn of its pull request. */
export function isProposed({ pr, watch, closed }: ChangeRecord): boolean {
  return Boolean(watch) || (pr?.state === "open" && closed === null);
}
