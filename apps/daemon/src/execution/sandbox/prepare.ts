import os from "node:os";
import { badInput } from "@warden/base";
import { findHarness } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import type { SandboxRequest } from "@warden/run-folder";
import { isLendable, refuseDataDir } from "../../admission/planning/lent-folder.ts";
import type { DeliveryParts } from "../../repos/workspaces/git-run.ts";
import type { RunRecord } from "../../runs/record.ts";
import { accountVariables } from "../../secrets/harness-account.ts";
import { makeHome } from "./home.ts";

/** Makes a sandboxed run's home, and gives its variables and what it asks of its runtime. */
export async function prepareSandbox(
  parts: DeliveryParts,
  run: RunRecord,
  caller: Environment,
  clone: string | null,
): Promise<{ env: Environment; sandbox: SandboxRequest }> {
  const given = parts.environments.readGiven(run.id);
  if (!given) throw badInput("its saved environment is gone", "dispatch it again");
  const home = caller.HOME ?? os.homedir();
  await makeHome(parts, run, { ...caller, ...given, HOME: home });

  const account = findHarness(run.harness)?.account;
  // Given to say where the login is. Inside, it is in the usual place.
  const { [account?.folder.variable ?? ""]: _folder, ...env } = {
    ...accountVariables(account, caller),
    ...given,
  };
  // A link may have been put in its place while the run was queued.
  if (clone === null) refuseDataDir(run.cwd, parts.dataDir);
  const path = clone ?? (isLendable(run.cwd, home) ? run.cwd : null);
  const folder = path === null ? null : { path, isClone: clone !== null };
  const { image, network } = run;
  return {
    env,
    sandbox: { image, network, folder, caller: { searchPath: given.PATH ?? caller.PATH ?? "", home } },
  };
}
