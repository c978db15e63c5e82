import { setTimeout as sleep } from "node:timers/promises";
import { WardenError } from "@warden/base";
import type { Session } from "./session.ts";

/** "ward" in ASCII, and the store's number. An advisory lock belongs to one database. */
const KEY = [0x77617264, 1];
/** The server needs a moment to notice that the last owner has died. */
const PATIENCE_MS = 1000;

const HOLDER = `
  select pid, application_name as name from pg_locks left join pg_stat_activity using (pid)
  where locktype = 'advisory' and granted and (classid, objid, objsubid) = ($1, $2, 2)
    and database = (select oid from pg_database where datname = current_database())`;

interface Holder {
  pid: number;
  name: string | null;
}

/** Makes the session the store's one owner until it ends, or throws `store_owned`. */
export async function takeLock(session: Session, ownName: string): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    const [row] = await session.query<{ taken: boolean }>(
      "select pg_try_advisory_lock($1, $2) as taken",
      KEY,
    );
    if (row?.taken) return;
    const holder = await findHolder(session);
    // This process's own earlier session, whose end the server has not seen.
    if (holder?.name === ownName) await session.query("select pg_terminate_backend($1)", [holder.pid]);
    if (holder && Date.now() > deadline) throw ownedError(session, holder);
  }
}

/** Throws `store_owned` if anyone has the lock, and does not take it. */
export async function assertUnowned(session: Session): Promise<void> {
  const holder = await findHolder(session);
  if (holder) throw ownedError(session, holder);
}

async function findHolder(session: Session): Promise<Holder | undefined> {
  return (await session.query<Holder>(HOLDER, KEY))[0];
}

function ownedError({ address }: Session, { pid, name }: Holder): WardenError {
  const who = name?.replace(/^warden \w+ /, "") || "pid unknown";
  return new WardenError(
    "store_owned",
    `the store in Postgres at ${address.place} is owned by another warden process (${who}, Postgres backend ${pid})`,
    "stop that daemon with `warden daemon stop`, or let its tool finish; if its machine is gone, Postgres frees the lock within a minute",
  );
}
