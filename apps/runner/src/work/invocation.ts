import fs from "node:fs";
import path from "node:path";
import { PRIVATE_FILE } from "@warden/files";
import type { Invocation } from "@warden/harnesses";
import type { Attempt } from "../attempt.ts";
import { warn } from "./warn.ts";

/** Writes the files that a harness is to be started with, and notes its warnings. */
export function prepareInvocation({ folder, journal }: Attempt, { files, warnings = [] }: Invocation): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder.scratch, name);
    // An earlier process may have left a link in its place.
    fs.rmSync(file, { force: true });
    fs.writeFileSync(file, content, { flag: "wx", mode: PRIVATE_FILE });
  }
  for (const warning of warnings) warn(journal, warning);
}
