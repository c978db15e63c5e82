import { below, exists, textOf } from "@warden/files";
import { withLock } from "../repository/locks.ts";
import { isCanaryLost, readManifest, writeManifest } from "../workspace/manifest.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Checkout, readWorkspace } from "./checkout.ts";
import { type Reading, withReading } from "./reading.ts";

export interface Damage {
  /** Files that the workspace was given have lost their content, so no run can go on in it. */
  isBroken: boolean;
  /** Files that the run wrote, and that are empty now. */
  emptied: string[];
}

/** What a power cut may have done to a workspace whose run has no process. It counts as sound from then on unless it is broken. */
export async function inspectAfterRestart(workspace: Workspace, copied: string[]): Promise<Damage> {
  const manifest = await readManifest(workspace);
  const isLost = manifest !== null && (await exists(workspace.dir)) && (await isCanaryLost(workspace));
  if (manifest === null || isLost || manifest.boot === workspace.boot)
    return { isBroken: isLost, emptied: [] };
  return withLock(workspace.dir, () =>
    withReading(workspace, { copied, isLive: true, mends: true }, async (reading) => {
      const checkouts = withSubmodules(await readWorkspace(reading, { message: () => "", date: new Date() }));
      const isBroken = checkouts.some(({ emptied }) =>
        emptied.some(({ mtimeMs }) => mtimeMs <= manifest.readyAt),
      );
      if (!isBroken) await writeManifest(workspace, { ...manifest, boot: workspace.boot });
      return { isBroken, emptied: emptiedIn(reading, checkouts) };
    }),
  );
}

/** A file that the run never touched is no loss, since its commit has it. */
export function emptiedIn({ manifest }: Reading, checkouts: Checkout[]): string[] {
  return checkouts.flatMap(({ folder, emptied }) =>
    emptied
      .filter(({ mtimeMs }) => mtimeMs > (manifest?.readyAt ?? 0))
      .map(({ file }) => below(folder, textOf(file))),
  );
}

function withSubmodules(checkout: Checkout): Checkout[] {
  return [checkout, ...checkout.submodules.flatMap(withSubmodules)];
}
