import fs from "node:fs";
import { plainLine } from "@warden/base";
import { PRIVATE_FILE } from "@warden/files";
import type { GatewayPlan } from "@warden/gateway";
import { type AttemptFolder, GATEWAY_VARIABLE, type Task, watchSetup } from "@warden/run-folder";
import { inFolder, type Site } from "../attempt.ts";
import { forwardPorts } from "./forward-ports.ts";
import { VisitProcesses } from "./processes.ts";

/** Runs a person's command in a workspace, on this process's own streams, and exits with its code. Nothing is recorded. */
export async function visitMain(folder: AttemptFolder, task: Task): Promise<void> {
  const { [GATEWAY_VARIABLE]: plan, ...env }: Site["env"] = JSON.parse(
    fs.readFileSync(folder.environment, "utf8"),
  );
  const processes = await VisitProcesses.open(folder);
  // A container that is left is the daemon's to remove, when the visit ends.
  const supervisor = { isCancelled: true, isStopping: true, hangUp: (): void => {} };
  const bare: Site = { folder, task, env, supervisor };
  const site = plan === undefined ? bare : await withProxy(bare, JSON.parse(plan));

  await setUp(site, processes);
  const command = task.work.kind === "command" ? task.work.argv : [];
  const argv = await forwardPorts(site, command, (text) => processes.say(text));
  const code = processes.signalledCode ?? (await processes.run(site, argv));
  await site.gateway?.close();
  process.exit(code);
}

/** The plan has no route to a model, so there is nothing to count. */
async function withProxy(site: Site, plan: GatewayPlan): Promise<Site> {
  const { serveGateway } = await import("../gateway/open-gateway.ts");
  return serveGateway(site, plan, {
    whyStopped: () => null,
    isCapped: () => false,
    count() {},
    review: async () => false,
  });
}

/** A failure does not keep the person out, who may have come to find its cause. */
async function setUp(site: Site, processes: VisitProcesses): Promise<void> {
  const { task, folder } = site;
  if (!task.setup || fs.existsSync(folder.run.setupDone)) return;
  const { command, cwd } = task.setup;
  processes.say(`setting up a new workspace: ${plainLine(command)}`);
  const recordFiles = await watchSetup(folder, cwd);
  const code = await processes.run(inFolder(site, cwd), ["/bin/sh", "-c", command], "aside");
  await recordFiles();
  if (processes.signalledCode !== null) return;
  if (code !== 0) processes.say(`the set-up command exited with code ${code}; going on without it`);
  fs.writeFileSync(folder.run.setupDone, "", { mode: PRIVATE_FILE });
}
