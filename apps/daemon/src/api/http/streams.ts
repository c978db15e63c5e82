import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { HEADERS } from "@warden/protocol";
import type { Output } from "../../runs/output/run-reader.ts";

/** A reply that is written as it is produced, no faster than the client reads it. */
export class Streamed {
  constructor(
    private readonly headers: Record<string, string>,
    private readonly chunks: AsyncIterable<Buffer | string>,
  ) {}

  /** The same reply, with its body passed through `change`. */
  through(change: (chunks: AsyncIterable<Buffer | string>) => AsyncIterable<Buffer>): Streamed {
    return new Streamed(this.headers, change(this.chunks));
  }

  /** A failure midway cuts the connection, so that a short reply never looks whole. */
  async sendTo(response: ServerResponse, signal: AbortSignal): Promise<void> {
    response.writeHead(200, {
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      ...this.headers,
    });
    response.flushHeaders();
    try {
      for await (const chunk of this.chunks) {
        if (typeof chunk !== "string") await writeOut(response, chunk, signal);
        else if (!response.write(chunk)) await once(response, "drain", { signal });
      }
      response.end();
    } catch (error) {
      response.destroy();
      if (!signal.aborted) throw error;
    }
  }
}

/** Resolves once the bytes have left the buffer, which its producer may then fill again. */
function writeOut(response: ServerResponse, bytes: Buffer, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const giveUp = (): void => reject(signal.reason);
    signal.addEventListener("abort", giveUp);
    response.write(bytes, (error) => {
      // After an error the connection closes, which aborts the signal.
      if (error) return;
      signal.removeEventListener("abort", giveUp);
      resolve();
    });
  });
}

export function outputStream({ offset, chunks }: Output): Streamed {
  return new Streamed(
    { "content-type": "application/octet-stream", [HEADERS.logOffset]: `${offset}` },
    chunks,
  );
}

export function eventStream(messages: AsyncIterable<string>): Streamed {
  return new Streamed({ "content-type": "text/event-stream" }, messages);
}

export function sseMessage(event: string, data: unknown, id?: number): string {
  return `event: ${event}\n${id === undefined ? "" : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;
}
