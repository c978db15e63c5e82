import fs from "node:fs/promises";
import path from "node:path";
import { isWithin } from "@warden/files";
import { INSIDE, runFolder } from "@warden/run-folder";
import type { RunRecord } from "../../runs/record.ts";
import { type OpenAttachment, openFrom } from "../attachments/read-attachments.ts";
import { widening } from "./widening.ts";

/**
 * A run may attach only the files of its own folder, and those that were attached to it. `cwd` is where it says that it
 * is, which in a sandbox is a path of the sandbox's.
 */
export function openForChild(parent: RunRecord, cwd: string, runsDir: string): OpenAttachment {
  // A folder that is lent to a sandbox may have parts that are hidden from it, so only its clone counts.
  const workspace = parent.git?.workspace ?? (parent.sandboxed ? null : parent.cwd);
  const { attachments } = runFolder(runsDir, parent.id);
  const places = [
    ...(workspace === null ? [] : [{ host: workspace, inside: INSIDE.clone }]),
    { host: attachments, inside: INSIDE.attachments },
  ];
  return async (given) => {
    const refusal = widening(
      `be given ${given}, which is no file in its parent's workspace`,
      "copy the file into the workspace first",
    );
    const named = path.resolve(cwd, given);
    const moved = parent.sandboxed ? places.find(({ inside }) => isWithin(inside, named)) : undefined;
    const onHost = moved ? path.join(moved.host, path.relative(moved.inside, named)) : named;
    // A missing file gets the same refusal, so that no reply tells what exists on the host.
    const real = await fs.realpath(onHost).catch(() => null);
    const roots = await Promise.all(places.map(({ host }) => fs.realpath(host).catch(() => null)));
    if (real === null || !roots.some((root) => root !== null && isWithin(root, real))) throw refusal;
    const handle = await openFrom(null)(real);
    // A sandbox could have swapped a folder for a link meanwhile, and only the kernel knows what was opened.
    const opened = parent.sandboxed
      ? await fs.readlink(`/proc/self/fd/${handle.fd}`).catch(() => null)
      : real;
    if (opened === real) return handle;
    await handle.close();
    throw refusal;
  };
}
