import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import type { Account } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import { accountVariables } from "./environment.ts";
import { carryLogin } from "./home.ts";

/**
 * Asks a harness on the host with the account that a sandbox would give it, so that it answers as it will there. The rest
 * of `given` stays out: a variable such as NODE_OPTIONS must never act on the host.
 */
export async function asInSandbox<Answer>(
  account: Account,
  caller: Environment,
  given: Environment,
  ask: (env: Environment) => Promise<Answer>,
): Promise<Answer> {
  const home = await fs.mkdtemp(path.join(os.tmpdir(), "warden-home-"));
  try {
    await carryLogin(home, account, { ...caller, ...given, HOME: caller.HOME ?? os.homedir() });
    return await ask({
      ...accountVariables(account, { ...caller, ...given }),
      PATH: caller.PATH ?? "",
      HOME: home,
    });
  } finally {
    await fs.rm(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
