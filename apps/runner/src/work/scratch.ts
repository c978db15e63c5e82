import fs from "node:fs";
import { messageOf } from "@warden/base";
import { PRIVATE_FOLDER } from "@warden/files";
import type { AgentWork } from "@warden/run-folder";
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

/** A sandbox has no lasting folder where the user has had something else mounted. */
export function temporaryDirOf(
  { folder, task }: Pick<Attempt, "folder" | "task">,
  { temporaryDir }: AgentWork,
): string {
  return temporaryDir && (!task.box || task.box.lasting?.includes(temporaryDir))
    ? temporaryDir
    : folder.scratch;
}
