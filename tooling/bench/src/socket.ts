import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { locateDataDir } from "@warden/base/data-dir";
import type { Warden } from "./warden.ts";

/** A request to the daemon's own socket, where no start of Node hides its cost. The reply is left unread. */
export async function open(warden: Warden, path: string, body?: object): Promise<IncomingMessage> {
  const request = http.request({
    socketPath: locateDataDir(warden.dataDir).daemonSocket,
    method: body ? "POST" : "GET",
    path: path.startsWith("/") ? path : `/api/v1/${path}`,
    headers: { "content-type": "application/json" },
  });
  const [response] = await once(request.end(body && JSON.stringify(body)), "response");
  if (response.statusCode >= 300) throw new Error(`${path}: ${await text(response)}`);
  return response;
}

export async function ask(warden: Warden, path: string, body?: object): Promise<string> {
  return text(await open(warden, path, body));
}
