import fs from "node:fs";
import path from "node:path";
import { badInput, WardenError } from "@warden/base";
import type { DaemonInfo } from "@warden/protocol";
import { loadSettings } from "@warden/settings";
import type { Context } from "../context.ts";
import { askDaemon, localClient, stopDaemon } from "../daemon/lifecycle.ts";
import type { JsonOption } from "../options.ts";
import { note, print, printJson, printWarning } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { completeEnvironmentFile } from "./environment-file.ts";
import { type ManagerName, type Service, serviceOf } from "./service.ts";
import { startService } from "./start-service.ts";

export interface ServiceOptions extends JsonOption {
  print?: boolean;
  manager?: ManagerName;
}

export async function install(context: Context, options: ServiceOptions): Promise<void> {
  const { dataDir } = context;
  const service = serviceOf(context, options.manager);
  const { manager, plan, files } = service;
  const odd = [...plan.daemon, plan.path].find((text) => /\p{Cc}/u.test(text));
  if (odd)
    throw badInput(
      `a service cannot hold the control character in ${JSON.stringify(odd)}`,
      "use another path",
    );
  if (options.print) {
    if (options.json) return printJson({ manager: manager.name, name: plan.name, files });
    return print(files.map((file) => `# ${file.path}\n${file.content}`).join("\n"));
  }

  // A slip in the config must not cost the daemon that is running.
  const { notify } = loadSettings(dataDir);
  fs.mkdirSync(dataDir.root, { recursive: true, mode: 0o700 });
  const copied = completeEnvironmentFile(plan.environmentFile, process.env);
  await writeAndEnable(service);
  await stopDaemon(context);
  const daemon = await start(context, service);

  if (!notify.command && !notify.webhook)
    printWarning(
      `a failing check will notify no one: set notify.command or notify.webhook in ${dataDir.config}`,
    );
  const paths = files.map((file) => file.path);
  if (options.json)
    return printJson({
      manager: manager.name,
      name: plan.name,
      files: paths,
      environment_file: plan.environmentFile,
      copied,
      daemon,
    });
  for (const file of paths) print(`wrote ${file}`);
  print(`keys go in ${plan.environmentFile}${copied.length > 0 ? `; copied ${copied.join(", ")}` : ""}`);
  if (daemon) print(`the daemon runs under ${manager.name}: pid ${daemon.pid}, ${daemon.url}`);
  for (const advice of manager.advice) note(advice);
}

export async function uninstall(context: Context, options: ServiceOptions): Promise<void> {
  const { manager, plan, files, isInstalled } = serviceOf(context, options.manager);
  const paths = isInstalled ? files.map((file) => file.path) : [];
  if (isInstalled && !options.print) await manager.disable(plan, () => removeAll(paths));

  if (options.json) return printJson({ manager: manager.name, name: plan.name, files: paths });
  if (!isInstalled) return print(`no service is installed for ${context.dataDir.root}`);
  for (const file of paths) print(`${options.print ? "would remove" : "removed"} ${file}`);
  if (!options.print) print(`any runs go on, and ${plan.environmentFile} is kept`);
}

/** A first installation that the manager refuses is taken back, or later commands would look for the daemon there. */
async function writeAndEnable({ manager, plan, files, isInstalled }: Service): Promise<void> {
  try {
    for (const { path: file, content } of files) {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content, { mode: 0o644 });
    }
    await manager.enable(plan);
  } catch (error) {
    if (!isInstalled) removeAll(files.map((file) => file.path));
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
      "the service is installed, but its daemon ended at once",
      `see why with ${hint}; any runs go on`,
    );
  printWarning(`the daemon does not answer yet; see \`warden daemon status\` and ${hint}`);
  return null;
}

function removeAll(paths: string[]): void {
  for (const file of paths) fs.rmSync(file, { force: true });
}
