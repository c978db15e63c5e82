import fs from "node:fs/promises";
import path from "node:path";
import { exists, syncPath } from "@warden/files";

/**
 * Runs `change` while a file beside the workspace says that it is half made or half removed, so that after
 * a kill its missing files are never taken for the agent's deletions. A failure leaves the mark.
 */
export async function whilePartial<Result>(
  workspace: string,
  change: () => Promise<Result>,
): Promise<Result> {
  await fs.writeFile(markOf(workspace), "");
  await syncPath(path.dirname(workspace));
  const result = await change();
  await fs.rm(markOf(workspace), { force: true });
  // A mark that came back after a power cut would pass real work off as leftovers.
  await syncPath(path.dirname(workspace));
  return result;
}

export function isPartial(workspace: string): Promise<boolean> {
  return exists(markOf(workspace));
}

function markOf(workspace: string): string {
  return `${path.resolve(workspace)}.partial`;
}
