import type { Account } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";

/** All that a sandbox gets of its caller's variables. A command has no account, and gets none. */
export function accountVariables(account: Account | undefined, env: Environment): Environment {
  const names = new Set(account ? [...account.credentials, ...account.settings] : []);
  return Object.fromEntries(Object.entries(env).filter(([name]) => names.has(name)));
}
