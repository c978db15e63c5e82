import { messageOf, VERSION } from "@warden/base";
import { FORGE_DEADLINE_MS } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";
import type { Connection } from "./create-client.ts";

const KEPT_BYTES = 128 * 1024;

/** The end of a log, or null if the forge does not give it. Octokit would hold all of it, and a log can have gigabytes. */
export async function readEndOfLog({ site, token, fetch }: Connection, url: string): Promise<string | null> {
  try {
    // GitHub redirects to a storage host, and there `fetch` leaves the token out.
    const response = await fetch(url, {
      headers: { authorization: `token ${token}`, "user-agent": `warden/${VERSION}` },
      signal: AbortSignal.timeout(FORGE_DEADLINE_MS),
    });
    let end = Buffer.alloc(0);
    for await (const chunk of response.body ?? []) end = Buffer.concat([end, chunk]).subarray(-KEPT_BYTES);
    return response.ok ? end.toString() : null;
  } catch (error) {
    throw new ForgeError(site, token, { status: null, message: messageOf(error) });
  }
}
