import { messageOf, toWardenError } from "@warden/base";
import type { Installation } from "../installation.ts";
import { cleanUp } from "./clean-up.ts";
import { DrillFleet } from "./drill-fleet.ts";
import { CLEAN_UP, type DrillMessage, type DrillRequest, type StepResult } from "./messages.ts";
import type { Step } from "./step.ts";
import { killDaemon } from "./steps/daemon.ts";
import { finishRuns, startRuns } from "./steps/runs.ts";
import { damageStore, repairStore } from "./steps/store.ts";
import { giveWrongTmux, wedgeTmux } from "./steps/tmux.ts";

const STEPS: Step[] = [startRuns, killDaemon, wedgeTmux, giveWrongTmux, damageStore, repairStore, finishRuns];

/** The drill's own process. It stops and cleans up when it is told to, or when the command that started it is gone. */
export async function serveDrill({ launcher }: Installation): Promise<void> {
  const stopping = new AbortController();
  for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"])
    process.on(event, () => stopping.abort());
  const { tmux } = await new Promise<{ tmux: string }>((resolve) => {
    process.on("message", (request: DrillRequest) =>
      "start" in request ? resolve(request.start) : stopping.abort(),
    );
  });
  try {
    const fleet = new DrillFleet(launcher, tmux, stopping.signal);
    await tell({ folder: fleet.folder });
    await takeSteps(fleet, stopping.signal);
    await tell({ progress: "cleaning up" });
    await tell({ result: await resultOf(CLEAN_UP, () => cleanUp(fleet)) });
  } catch (error) {
    await tell({ error: toWardenError(error).toBody() });
  }
  process.exit(0);
}

/** Each step builds on the one before it, so none is taken after a failure. */
async function takeSteps(fleet: DrillFleet, stopped: AbortSignal): Promise<void> {
  let whySkipped: string | null = null;
  for (const { name, doing, take } of STEPS) {
    let result: StepResult | null = null;
    if (whySkipped === null && !stopped.aborted) {
      await tell({ progress: doing });
      result = await resultOf(name, () => take(fleet));
    }
    if (stopped.aborted) [result, whySkipped] = [null, whySkipped ?? "the drill was interrupted"];
    await tell({ result: result ?? { name, status: "skipped", detail: whySkipped ?? "", duration_ms: 0 } });
    if (result?.status === "failed") whySkipped = "an earlier step failed";
  }
}

async function resultOf(name: string, take: () => Promise<string>): Promise<StepResult> {
  const startedAt = performance.now();
  const outcome = await take().then(
    (detail) => ({ status: "passed" as const, detail }),
    (error: unknown) => ({ status: "failed" as const, detail: messageOf(error) }),
  );
  return { name, ...outcome, duration_ms: Math.round(performance.now() - startedAt) };
}

// The command may be gone, which must not keep the drill from cleaning up.
function tell(message: DrillMessage): Promise<void> {
  return new Promise((resolve) => {
    if (process.connected) process.send?.(message, () => resolve());
    else resolve();
  });
}
