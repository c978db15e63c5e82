import type { IncomingMessage, ServerResponse } from "node:http";
import { ERROR_CODES, exactSize, WardenError } from "@warden/base";
import { LIMITS } from "@warden/protocol";

const DRAIN_LIMIT_BYTES = 32 * LIMITS.bodyBytes;

/** Throws `too_large` as soon as that is known, with the rest unread. */
export async function readBody(request: IncomingMessage): Promise<Buffer> {
  if (Number(request.headers["content-length"]) > LIMITS.bodyBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(request)) {
    size += chunk.length;
    if (size > LIMITS.bodyBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The whole reply goes at once. The rest is then read and dropped, for a client that reads only once it has sent. */
export async function refuseUnread(
  request: IncomingMessage,
  response: ServerResponse,
  error: WardenError,
): Promise<void> {
  const body = JSON.stringify(error.toBody());
  response.writeHead(ERROR_CODES[error.code].status, {
    connection: "close",
    "content-type": "application/json",
    "content-length": Buffer.byteLength(body),
  });
  response.write(body);
  let dropped = 0;
  try {
    for await (const chunk of chunksOf(request)) {
      dropped += chunk.length;
      if (dropped > DRAIN_LIMIT_BYTES) break;
    }
  } catch {
    // It has seen the reply, and left.
  }
  response.end();
}

function chunksOf(request: IncomingMessage): AsyncIterable<Buffer> {
  return request.iterator({ destroyOnReturn: false });
}

function tooLarge(): WardenError {
  return new WardenError(
    "too_large",
    `the request is larger than the limit of ${exactSize(LIMITS.bodyBytes)}`,
    "split a batch into several, or put long input in a file for the run to read",
  );
}
