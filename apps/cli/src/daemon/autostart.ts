import { NoDaemonError } from "@warden/client";
import type { Context } from "../context.ts";
import { note } from "../terminal/print.ts";
import { startDaemon } from "./lifecycle.ts";

/** Repeats `request` after starting a daemon, but only where no daemon can have heard it. */
export async function withAutostart<Reply>(context: Context, request: () => Promise<Reply>): Promise<Reply> {
  try {
    return await request();
  } catch (error) {
    if (!(error instanceof NoDaemonError) || context.target.kind !== "socket") throw error;
    const { loadSettings } = await import("@warden/settings");
    if (!loadSettings(context.dataDir).autostart) throw error;
    // No one chose this shell to be the daemon's, so its other variables must not reach the runs that have no caller.
    const { serviceEnvironment } = await import("../service/service-environment.ts");
    const { pid } = await startDaemon(context, serviceEnvironment(context.dataDir));
    note(`started the daemon (pid ${pid})`);
    return request();
  }
}
