import os from "node:os";
import { badInput } from "@warden/base";
import { findHarness, type OpenAccess } from "@warden/harnesses";
import { findProgram } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import { INSIDE, type SandboxRequest } from "@warden/run-folder";
import { isLendable, refuseDataDir } from "../../admission/planning/lent-folder.ts";
import type { WorkspaceServices } from "../../repos/workspaces/git-run.ts";
import type { RunRecord } from "../../runs/record.ts";
import { sandboxAccess } from "../../secrets/harness-account.ts";
import type { UserNetwork } from "../network/user-network.ts";
import { makeHome, refitHome } from "./home.ts";

/** Makes a sandboxed run's home, and gives its variables and what it asks of its runtime. */
export async function prepareSandbox(
  services: WorkspaceServices,
  run: RunRecord,
  caller: Environment,
  clone: string | null,
  userNetwork: UserNetwork,
): Promise<{ env: Environment; access: OpenAccess | null; sandbox: SandboxRequest }> {
  const given = services.environments.readGiven(run.id);
  if (!given) throw badInput("its saved environment is gone", "dispatch it again");
  const home = caller.HOME ?? os.homedir();
  const access = await sandboxAccess(
    run.harness,
    { env: caller, given },
    {
      model: run.model,
      program: programOnHost(run, caller),
      trustedFolders: run.git ? [INSIDE.clone] : [run.cwd, INSIDE.home],
    },
  );
  const files = { ...userNetwork.files, ...access?.home };
  await refitHome(services, run, files);
  await makeHome(services, run, files);
  const env = { ...userNetwork.env, ...(access ? { ...access.given, ...access.env } : given) };
  // A link may have been put in its place while the run was queued.
  if (clone === null) refuseDataDir(run.cwd, services.dataDir);
  const path = clone ?? (isLendable(run.cwd, home) ? run.cwd : null);
  const folder = path === null ? null : { path, isClone: clone !== null };
  const { image, network } = run;
  return {
    env,
    access,
    sandbox: { image, network, folder, caller: { searchPath: given.PATH ?? caller.PATH ?? "", home } },
  };
}

/** The run's own program may be one that only its image has. */
function programOnHost({ harness, internal }: RunRecord, { PATH }: Environment): string | null {
  const names = [internal.binary, findHarness(harness)?.program].flatMap((name) => name ?? []);
  return names.map((name) => findProgram(name, PATH, "/")).find((search) => search.found)?.path ?? null;
}
