import { setImmediate as nextTurn } from "node:timers/promises";
import { procTable } from "./proc-table.ts";
import { psTable } from "./ps-table.ts";
import type { ProcessInfo, ProcessTable } from "./table.ts";

/** This machine's table. Those who ask for the list in one turn of the event loop share one reading of it. */
export function systemTable(): ProcessTable {
  const table = process.platform === "linux" ? procTable() : psTable();
  let upcoming: Promise<ProcessInfo[]> | null = null;
  return {
    ...table,
    list() {
      upcoming ??= nextTurn().then(() => {
        upcoming = null;
        return table.list();
      });
      return upcoming;
    },
  };
}
