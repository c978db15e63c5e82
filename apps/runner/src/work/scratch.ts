import fs from "node:fs";
import { messageOf } from "@warden/base";
import { PRIVATE_FOLDER } from "@warden/files";
import type { Attempt } from "../attempt.ts";

/** A harness and a sandbox both need the attempt's temporary folder. Throws if it cannot be made. */
export function makeScratch({ folder }: Attempt): void {
  fs.mkdirSync(folder.scratch, { recursive: true, mode: PRIVATE_FOLDER });
}

export async function removeScratch({ folder, journal }: Attempt): Promise<void> {
  await fs.promises
    .rm(folder.scratch, { recursive: true, force: true })
    .catch((error) => journal.event("error", { text: `temporary files were left: ${messageOf(error)}` }));
}
