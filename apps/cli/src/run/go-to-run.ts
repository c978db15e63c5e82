import { findRun } from "@warden/client";
import { labelOf } from "@warden/presentation";
import { isSettled, type Run } from "@warden/protocol";
import type { Context } from "../context.ts";
import { hinted } from "../terminal/hints.ts";
import { note } from "../terminal/print.ts";
import { describeOutcome } from "../views/outcome.ts";

/** Attaches, and afterwards says how the run ended, or how to get back to it. */
export async function goToRun({ client, target }: Context, run: Run): Promise<void> {
  const { attachRun } = await import("@warden/attach");
  const last = await attachRun({ client, target, run });
  // The terminal needs no daemon, which may have gone meanwhile.
  const now = await findRun(client, last.id).catch(() => null);
  if (now && isSettled(now.state)) note(describeOutcome(now, process.stderr));
  else if (now?.interactive)
    note(hinted(`${labelOf(now)} is ${now.state}; go back with \`warden attach ${now.id}\``));
}
