import { messageOf, WardenError } from "@warden/base";
import type { DaemonInfo } from "@warden/protocol";
import type { Context } from "../context.ts";
import { askDaemon, localClient, startDaemon, stopDaemon } from "../daemon/lifecycle.ts";
import { note, printWarning } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { FileChanges } from "./file-changes.ts";
import type { Service } from "./service.ts";
import { serviceEnvironment } from "./service-environment.ts";
import { startService } from "./start-service.ts";

const PATIENCE_MS = 1000;

/** Installs the service in the place of any daemon that is running. If a step fails, all is put back as it was. */
export async function takeOver(
  context: Context,
  service: Service,
  environment: string,
): Promise<DaemonInfo | null> {
  const { manager, plan, files, isInstalled } = service;
  const changes = new FileChanges();
  const before = await askDaemon(localClient(context, PATIENCE_MS)).catch(() => null);
  let stopped: number | null = null;
  try {
    changes.write(plan.environmentFile, environment, 0o600);
    for (const { path, content } of files) changes.write(path, content, 0o644);
    await manager.enable(plan);
    stopped = await stopDaemon(context);
    return await start(context, service);
  } catch (error) {
    // The manager may be what has failed.
    if (!isInstalled) await manager.disable(plan, () => changes.undo()).catch(() => {});
    changes.undo();
    if (isInstalled) await manager.enable(plan).catch(() => {});
    if (stopped !== null) await startAgain(context, before);
    throw error;
  }
}

async function start(context: Context, service: Service): Promise<DaemonInfo | null> {
  const outcome = await Progress.during("starting the service", () =>
    startService(service, () => askDaemon(localClient(context))),
  );
  if (typeof outcome === "object") return outcome;
  const hint = `\`${service.manager.logHint(service.plan)}\``;
  if (outcome === "gone")
    throw new WardenError(
      "internal",
      "the service's daemon ended at once, so the installation was taken back",
      `see why with ${hint}; any runs go on`,
    );
  printWarning(`the daemon does not answer yet; see \`warden daemon status\` and ${hint}`);
  return null;
}

async function startAgain(context: Context, before: DaemonInfo | null): Promise<void> {
  try {
    const env = serviceEnvironment(context.dataDir);
    // This shell's address may be why the service failed.
    if (before && env.WARDEN_ADDR) env.WARDEN_ADDR = before.url.replace("http://", "");
    const { pid } = await startDaemon(context, env);
    note(`started the daemon again (pid ${pid})`);
  } catch (error) {
    printWarning(`the daemon was stopped, and does not start again: ${messageOf(error)}`);
  }
}
