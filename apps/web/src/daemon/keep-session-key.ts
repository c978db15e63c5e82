import { HEADERS } from "@warden/protocol";
import { clientWith } from "./client.ts";

/** Keeps the key from the address to which a login link has led. */
export async function keepSessionKey(address: string): Promise<void> {
  const key = new URL(address).searchParams.get(HEADERS.sessionKey);
  if (key === null) return;
  // Any site can link to such an address, and a wrong key would log this browser out.
  const me = await clientWith({ [HEADERS.sessionKey]: key })
    .call("whoami")
    .catch(() => null);
  if (me?.kind === "session") localStorage.setItem(HEADERS.sessionKey, key);
}
