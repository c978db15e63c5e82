import { spawn } from "node:child_process";
import { once } from "node:events";
import { asFields, asNumber, asText, parseFields } from "../../common/fields.ts";
import { readUserFile } from "../../common/user-files.ts";
import type { AccessToken, Login } from "../../fronting/account.ts";
import type { LoginSource } from "../../fronting/model-route.ts";
import { withLocks } from "../../fronting/renew-login.ts";

/** Pi gives up by itself before this. */
const DEADLINE_MS = 55_000;
const MINUTE_MS = 60_000;

/** Pi has a dozen kinds of login, and a command that renews any of them under its own lock. */
export const piLogin: Login = {
  read,

  renew(source, { isStale }) {
    const { file, env, program, provider = "" } = source;
    return withLocks([`${file}.warden.lock`], async () => {
      if (!isStale()) return;
      if (!program) throw new Error("Pi is not installed on the host");
      // Asking for more time than is left makes it renew a token that its provider has rejected too.
      const needed = Math.ceil(Math.max(0, (read(source)?.expiresAt ?? 0) - Date.now()) / MINUTE_MS) + 1;
      const args = ["auth", "print-bearer-token", "--provider", provider, "--min-expiry", `${needed}m`];
      await once(spawn(program, args, { env, stdio: "ignore", timeout: DEADLINE_MS }), "exit");
    });
  },
};

function read({ file, provider = "" }: LoginSource): AccessToken | null {
  const { access, expires } = asFields(parseFields(readUserFile(file))[provider]);
  const value = asText(access);
  return value === null ? null : { value, expiresAt: asNumber(expires) };
}
