import { WardenError } from "@warden/base";
import { Client, type Transport } from "@warden/client/portable";
import { HEADERS } from "@warden/protocol";

/** As the browser's session, or in public mode as no one. */
export const client = new Client(fetchTransport(sessionHeaders), "web");

export function clientWith(headers: Record<string, string>): Client {
  return new Client(
    fetchTransport(() => headers),
    "web",
  );
}

/** The session's cookie counts only with these. They are read each time, since another tab may have logged in anew. */
function sessionHeaders(): Record<string, string> {
  try {
    return { [HEADERS.sessionKey]: localStorage.getItem(HEADERS.sessionKey) ?? "" };
  } catch {
    // A browser that allows no storage can still show the public pages.
    return {};
  }
}

function fetchTransport(credentials: () => Record<string, string>): Transport {
  return async ({ method, path, headers, body, signal }) => {
    const reply = await fetch(path, {
      method,
      body,
      signal,
      headers: { ...headers, ...credentials() },
    }).catch(() => {
      throw unreachable(method);
    });
    return {
      status: reply.status,
      header: (name) => reply.headers.get(name) ?? undefined,
      body: chunksOf(reply, method),
    };
  };
}

// Safari cannot iterate over a stream.
async function* chunksOf({ body }: Response, method: string): AsyncGenerator<Uint8Array> {
  if (!body) return;
  const reader = body.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } catch {
    throw unreachable(method);
  } finally {
    reader.cancel().catch(() => {});
  }
}

function unreachable(method: string): WardenError {
  return new WardenError(
    "daemon_unreachable",
    "the daemon cannot be reached",
    method === "GET"
      ? "runs go on without it, and this page reconnects by itself; see `warden daemon status`"
      : "it may have acted first, so look at the fleet before you repeat this",
  );
}
