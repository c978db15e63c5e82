import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import { plainLine, WardenError } from "@warden/base";
import { reviewConfig } from "@warden/settings";
import type { Context } from "../context.ts";
import { pinnedPath } from "../service/service.ts";
import { note, print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { paint, type Style } from "../terminal/style.ts";
import { CLEAN_UP, type DrillMessage, type DrillRequest, type StepResult } from "./messages.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Programs need these in order to start. No other variable reaches the drill, so none can lead it to a real fleet. */
const PASSED_ON = /^(LANG|LOCALE_ARCHIVE|LC_[A-Z]+|LD_LIBRARY_PATH|TERMINFO(_DIRS)?)$/;
const STYLES: Record<StepResult["status"], Style> = { passed: "green", failed: "red", skipped: "dim" };

/** Starts the drill in a process of its own, which cleans up however this one ends, and reports what it finds. */
export async function watchDrill(context: Context, json: boolean | undefined): Promise<void> {
  const { tmux } = reviewConfig(context.dataDir.config, {}, {}).settings;
  const worker = startWorker(context.installation.launcher);
  const tell = (request: DrillRequest): void => void worker.send(request, () => {});
  const progress = new Progress("starting the drill");
  const seen: Seen = { steps: [], folder: null, error: null, signal: null };

  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      seen.signal ??= signal;
      tell({ stop: true });
    });
  }
  worker.on("message", (message: DrillMessage) => {
    if ("progress" in message) progress.update(message.progress);
    else if ("folder" in message) seen.folder = message.folder;
    else if ("error" in message) seen.error = WardenError.fromBody(message.error);
    else {
      seen.steps.push(message.result);
      progress.clear();
      if (!json) print(describeStep(message.result));
    }
  });
  tell({ start: { tmux: tmux.binary } });
  await once(worker, "close").finally(() => progress.stop());
  conclude(seen, json);
}

interface Seen {
  steps: StepResult[];
  folder: string | null;
  error: WardenError | null;
  signal: (typeof STOP_SIGNALS)[number] | null;
}

function startWorker(launcher: string): ChildProcess {
  const passedOn = Object.entries(process.env).filter(([name]) => PASSED_ON.test(name));
  return spawn(process.execPath, [launcher, "drill", "--detached"], {
    env: { ...Object.fromEntries(passedOn), PATH: pinnedPath(), TMPDIR: os.tmpdir() },
    // In a session of its own, it gets no Ctrl-C from the terminal.
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
}

function describeStep({ name, status, detail }: StepResult): string {
  return paint(STYLES[status], status.padEnd(9)) + name.padEnd(19) + plainLine(detail);
}

function conclude({ steps, folder, error, signal }: Seen, json: boolean | undefined): void {
  if (error) throw error;
  if (steps.at(-1)?.name !== CLEAN_UP && (folder || !signal)) {
    const nextStep = folder ? `end the processes that name ${folder}, and delete it` : "try again";
    throw new WardenError("internal", "the drill's own process ended before it had cleaned up", nextStep);
  }
  const failed = steps.find(({ status }) => status === "failed");
  const passed = steps.length > 0 && steps.every(({ status }) => status === "passed");
  if (json) printJson({ passed, interrupted: signal !== null, steps });
  if (signal) {
    note("the drill was interrupted");
    process.exitCode = 128 + os.constants.signals[signal];
  } else if (failed) {
    throw new WardenError(
      "check_failed",
      `the drill failed at "${failed.name}"`,
      "see that tmux works and that TMPDIR is on a local disk with room; if it fails again, report this output",
    );
  } else if (!json) print("\nthe drill passed: no run and no record was lost");
}
