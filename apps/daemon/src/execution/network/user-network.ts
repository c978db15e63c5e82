import fs from "node:fs";
import path from "node:path";
import { type HostRule, hostRuleOf, isLoopbackHost } from "@warden/base";
import type { Environment } from "@warden/protocol";
import { runFolder } from "@warden/run-folder";
import type { Runtime } from "@warden/runtimes";
import { withoutCheckoutPaths } from "../../admission/planning/checkout-variables.ts";
import { isLendable } from "../../admission/planning/lent-folder.ts";
import { type WorkspaceServices, withWarnings } from "../../repos/workspaces/git-run.ts";
import type { RunRecord } from "../../runs/record.ts";
import { findAuthorities, readCertificates } from "./authorities.ts";
import type { Report } from "./package-managers/package-manager.ts";
import type { PackageManagers } from "./package-managers/package-managers.ts";

/** What a sandbox needs in order to install packages as its user does. */
export interface UserNetwork {
  registries: HostRule[];
  /** The proxy that a package manager's own config names. */
  proxy: Report["proxy"];
  /** By their paths in the sandbox's home. */
  files: Record<string, string>;
  env: Environment;
}

/** `caller` has the variables of the user who dispatched the run, and never those that the run was given. */
export async function findUserNetwork(
  { dataDir, fleet }: Pick<WorkspaceServices, "dataDir" | "fleet">,
  managers: PackageManagers,
  run: RunRecord,
  { isRemote }: Pick<Runtime, "isRemote">,
  caller: Environment,
): Promise<UserNetwork> {
  const { reports, late } =
    run.network === "none" ? { reports: [], late: [] } : await managers.ask(outsideItsFolder(caller, run));
  const warnings = late.map(
    (program) => `${program} did not name its registries in time, so the sandbox was not given them`,
  );
  if (warnings.length > 0) await fleet.update(run.id, (current) => withWarnings(current, warnings));

  const usable = (url: URL): boolean => !isRemote || !isLoopbackHost(hostRuleOf(url).host);
  const { files, variables } = await findAuthorities(caller);
  // The runtime puts the sandbox's own path of the home in the place of this one.
  const { home } = runFolder(dataDir.runs, run.id);
  const env = Object.fromEntries(
    Object.entries(variables).map(([name, file]) => [name, path.join(home, file)]),
  );
  for (const setUp of reports.map((report) => report.setUp(usable))) {
    Object.assign(files, setUp.files);
    Object.assign(env, setUp.env);
    for (const [copy, file] of Object.entries(setUp.authorities ?? {}))
      files[copy] = (await readCertificates(file)) ?? "";
  }
  return {
    registries: reports.flatMap(({ registries }) => registries.filter(usable)).map(hostRuleOf),
    proxy: reports.find(({ proxy }) => proxy)?.proxy,
    files,
    env,
  };
}

/** An agent may have written a program or a config file there, and the host must neither run nor heed that. */
function outsideItsFolder(caller: Environment, { git, cwd }: RunRecord): Environment {
  const folder = git?.repo ?? cwd;
  const isAgents = path.isAbsolute(folder) && fs.existsSync(folder) && isLendable(folder, caller.HOME ?? "");
  return isAgents ? withoutCheckoutPaths(caller, fs.realpathSync(folder)).env : caller;
}
