import fs from "node:fs";
import { badInput } from "@warden/base";
import { loadSettings, loadStoreUrl } from "@warden/settings";
import { requireValidConfig } from "../config/check-config.ts";
import type { Context } from "../context.ts";
import type { JsonOption } from "../options.ts";
import { note, print, printJson, printWarning } from "../terminal/print.ts";
import { completeEnvironmentFile } from "./environment-file.ts";
import { type ManagerName, serviceOf } from "./service.ts";
import { takeOver } from "./take-over.ts";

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

  context.refuseInRun("replace the daemon that supervises it");
  const occasion = { isInstall: true, hasPostgres: loadStoreUrl(dataDir) !== null };
  const environment = completeEnvironmentFile(plan.environmentFile, process.env, occasion);
  const { copied, differing, leftOut, variables } = environment;
  await requireValidConfig(context, { env: variables });
  const { notify } = loadSettings(dataDir, {}, variables);
  const daemon = await takeOver(context, service, environment.text);

  if (differing.length > 0)
    printWarning(
      `the service keeps its own ${differing.join(", ")}, and not this shell's; change that in ${plan.environmentFile}`,
    );
  if (leftOut.length > 0)
    note(`${leftOut.join(", ")} was not copied; if an agent needs it, add it to ${plan.environmentFile}`);
  if (copied.includes("SSH_AUTH_SOCK"))
    note("if your SSH agent has another socket after your next login, install again from there");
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

function removeAll(paths: string[]): void {
  for (const file of paths) fs.rmSync(file, { force: true });
}
