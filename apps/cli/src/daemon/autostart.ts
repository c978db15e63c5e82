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
    note(`started the daemon (pid ${(await startDaemon(context)).pid})`);
    return request();
  }
}
