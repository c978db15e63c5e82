import os from "node:os";
import { badInput } from "@warden/base";
import { findHarness } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import type { SandboxRequest } from "@warden/run-folder";
import { isLendable, refuseDataDir } from "../../admission/planning/lent-folder.ts";
import type { WorkspaceServices } from "../../repos/workspaces/git-run.ts";
import type { RunRecord } from "../../runs/record.ts";
import { accountVariables } from "../../secrets/harness-account.ts";
import type { UserNetwork } from "../network/user-network.ts";
import { makeHome } from "./home.ts";

/** Makes a sandboxed run's home, and gives its variables and what it asks of its runtime. */
export async function prepareSandbox(
  services: WorkspaceServices,
  run: RunRecord,
  caller: Environment,
  clone: string | null,
  userNetwork: UserNetwork,
): Promise<{ env: Environment; sandbox: SandboxRequest }> {
  const given = services.environments.readGiven(run.id);
  if (!given) throw badInput("its saved environment is gone", "dispatch it again");
  const home = caller.HOME ?? os.homedir();
  await makeHome(services, run, { ...caller, ...given, HOME: home }, userNetwork.files);

  const account = findHarness(run.harness)?.account;
  // This variable locates the login on the host. It is dropped, because the sandbox has the login in the usual place.
  const { [account?.folder.variable ?? ""]: _folder, ...env } = {
    ...userNetwork.env,
    ...accountVariables(account, caller),
    ...given,
  };
  // A link may have been put in its place while the run was queued.
  if (clone === null) refuseDataDir(run.cwd, services.dataDir);
  const path = clone ?? (isLendable(run.cwd, home) ? run.cwd : null);
  const folder = path === null ? null : { path, isClone: clone !== null };
  const { image, network } = run;
  return {
    env,
    sandbox: { image, network, folder, caller: { searchPath: given.PATH ?? caller.PATH ?? "", home } },
  };
}
