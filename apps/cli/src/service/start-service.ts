import { setTimeout as sleep } from "node:timers/promises";
import type { DaemonInfo } from "@warden/protocol";
import type { Service } from "./service.ts";

const POLL_MS = 100;

/** Starts the daemon as its service, and waits for as long as the manager says that it lives: a large store takes time. */
export async function startService(
  { manager, plan }: Service,
  ask: () => Promise<DaemonInfo | null>,
): Promise<DaemonInfo | "gone" | "unknown"> {
  await manager.start(plan);
  for (;;) {
    await sleep(POLL_MS);
    const state = await manager.daemonState(plan);
    const info = await ask();
    if (info) return info;
    if (state !== "alive") return state;
  }
}
