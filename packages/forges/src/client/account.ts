import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";

/** One token on one forge. The forge counts its requests together, so all its clients in this process share this. */
export interface Account {
  /** It does not reveal the token. */
  id: string;
  /** The time until which the forge has asked to be left alone. */
  pausedUntil: number;
  /** The times of its latest writes, the oldest first. */
  writes: number[];
}

const accounts = new LRUCache<string, Account>({ max: 1000 });

export function accountOf(apiUrl: string, token: string): Account {
  const id = createHash("sha256").update(`${apiUrl} ${token}`).digest("hex");
  const account = accounts.get(id) ?? { id, pausedUntil: 0, writes: [] };
  accounts.set(id, account);
  return account;
}
