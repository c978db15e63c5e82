import { setTimeout as sleep } from "node:timers/promises";
import type { TmuxScanner } from "../execution/supervision/tmux-scanner.ts";
import type { StoreGate } from "../runs/store/store-gate.ts";
import type { Services } from "./services.ts";

const STEP_PATIENCE_MS = 1000;

/** Starts the services that are behind the gate: at start-up, and again after each outage of the store. */
export async function startServices(gate: StoreGate<Services>, scanner: TmuxScanner): Promise<void> {
  const services = gate.servicesIfWhole;
  await Promise.all([scanner.scan(), waitBriefly(services?.supervisor.start())]);
  // Controllers start after the first pass, or they would take a run that a reboot ended for an active one.
  if (gate.servicesIfWhole === services) for (const loop of services?.loops ?? []) loop.start();
}

/** Start-up and stopping wait only so long for steps that are under way, since each step can be taken up again. */
export async function waitBriefly(steps: Promise<unknown> | undefined): Promise<void> {
  await Promise.race([steps, sleep(STEP_PATIENCE_MS)]);
}
