import fs from "node:fs";
import { archiveLeftovers, bundledDays } from "@warden/run-folder";
import type { Survey, Tally } from "./survey.ts";

/** The next pass of the archive clears these away. */
export function tallyArchive({ dataDir, archivist }: Survey, setAside: string[]): Tally {
  const leftovers = archivist.isAtRest ? archiveLeftovers(dataDir, setAside).filter(fs.existsSync) : [];
  return {
    noun: ["archive file", "archive files"],
    total: bundledDays(dataDir).length + leftovers.length,
    strays: leftovers.map((file) => `${file} (left by an interrupted archive)`),
    nextStep: "`warden archive` removes what an interrupted one left",
  };
}
