import { setTimeout as sleep } from "node:timers/promises";
import { badInput, messageOf, plainText } from "@warden/base";
import { type Client, isOnThisMachine, readLogs, type Target } from "@warden/client";
import { assertAllowed } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import { joinPane } from "./join-pane.ts";
import { untilLeft } from "./leave-key.ts";
import { findNextRun } from "./next-run.ts";

export interface Attachment {
  client: Client;
  target: Target;
  run: Run;
}

const START_POLL_MS = 100;
const RECENT_LINES = 200;

/**
 * Gives this process's terminal to a run, and resolves when the user presses Ctrl-Q or the run is over.
 * It gives the run that they were with last, since Ctrl-\ leads to another.
 * A caller that draws a screen of its own must have let go of the terminal, and of standard input.
 */
export async function attachRun({ client, target, run }: Attachment): Promise<Run> {
  const { id } = run;
  assertAllowed("attach", run);
  if (!run.interactive) return untilLeft((signal) => showLive(client, id, signal)).then(() => run);

  if (!isOnThisMachine(target)) {
    throw badInput(
      `the terminal of run ${id} is on the daemon's machine`,
      `attach from there: \`ssh -t HOST warden attach ${id}\``,
    );
  }
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw badInput("attach needs a terminal", `read the run with \`warden logs -f ${id}\``);
  }
  let { state } = run;
  const isOnItsWay = (): boolean => state === "queued" || state === "starting";
  if (isOnItsWay()) {
    process.stderr.write("waiting for it to start; Ctrl-Q leaves\n");
    await untilLeft(async (signal) => {
      for (; isOnItsWay(); await sleep(START_POLL_MS, null, { signal })) {
        ({ state } = await client.call("getRun", { id, signal }));
      }
    });
  }
  return state === "running" ? goFromRunToRun(client, run) : run;
}

async function goFromRunToRun(client: Client, first: Run): Promise<Run> {
  const visited = new Set<string>();
  let [run, pane] = [first, await client.call("terminal", { id: first.id })];
  for (let notice: string | undefined; (await joinPane(pane, run, notice)) === "next"; ) {
    try {
      const next = await findNextRun(client, run, visited);
      notice = typeof next === "string" ? next : undefined;
      if (typeof next !== "string") [run, pane] = [next, await client.call("terminal", { id: next.id })];
    } catch (error) {
      // The terminal needs no daemon, so its user stays where they were.
      notice = messageOf(error);
    }
  }
  return run;
}

/** A headless run writes to a file and not to its pane, and takes no keys. */
async function showLive(client: Client, id: string, signal: AbortSignal): Promise<void> {
  process.stderr.write("a headless run, shown live; Ctrl-Q leaves\n");
  const decoder = new TextDecoder();
  for await (const chunk of readLogs(client, id, { follow: true, tail: RECENT_LINES, signal })) {
    process.stdout.write(plainText(decoder.decode(chunk, { stream: true })));
  }
}
