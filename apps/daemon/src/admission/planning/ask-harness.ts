import os from "node:os";
import { withScratch } from "@warden/files";
import type { Account } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import { accountVariables, carryLogin } from "../../secrets/harness-account.ts";

/**
 * Asks a harness on the host with the account that a sandbox would give it, so that it answers as it will there. The rest
 * of `given` stays out: a variable such as NODE_OPTIONS must never act on the host.
 */
export function asInSandbox<Answer>(
  account: Account,
  caller: Environment,
  given: Environment,
  ask: (env: Environment) => Promise<Answer>,
): Promise<Answer> {
  return withScratch("home", async (home) => {
    await carryLogin(home, account, { ...caller, ...given, HOME: caller.HOME ?? os.homedir() });
    return ask({
      ...accountVariables(account, { ...caller, ...given }),
      PATH: caller.PATH ?? "",
      HOME: home,
    });
  });
}
