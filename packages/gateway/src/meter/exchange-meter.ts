import type { IncomingMessage } from "node:http";
import type { Readable, Transform } from "node:stream";
import { finished } from "node:stream/promises";
import zlib from "node:zlib";
import { parseJson } from "@warden/base";
import { asFields } from "@warden/harnesses";
import { MAX_HELD_BYTES, readBody } from "./body-reader.ts";
import { modelInPath } from "./gemini.ts";
import { type Asked, ReplyReader } from "./reply-reader.ts";
import type { MeteredReply } from "./usage.ts";

const DECODERS = new Map<string, () => Transform>([
  ["gzip", () => zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH })],
  ["deflate", () => zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH })],
  ["br", () => zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH })],
]);
const ASKS_A_MODEL = /\/(messages|responses|completions)\/?$/;
const MAY_TELL_USAGE = /^$|json|event-stream|text\/plain/i;

/** An `accept-encoding` that leaves the provider only those that the meter can read. */
export function readableEncodings(accepted: string): string {
  const known = accepted
    .split(",")
    .filter((each) => DECODERS.has(each.replace(/;.*/, "").trim().toLowerCase()));
  return known.join(",").trim() || "identity";
}

/** Reads one request and its reply as they pass. It holds up neither. */
export class ExchangeMeter {
  readonly #model: string | null;
  readonly #asksModel: boolean;
  readonly #chunks: Buffer[] = [];
  #bytes = 0;

  constructor(path: string, request: Readable) {
    this.#model = modelInPath(path);
    this.#asksModel = this.#model !== null || ASKS_A_MODEL.test(path);
    request.on("data", (chunk: Buffer) => {
      this.#bytes += chunk.length;
      if (this.#bytes <= MAX_HELD_BYTES) this.#chunks.push(chunk);
    });
  }

  /** Counts the reply once, as soon as its usage is whole, and also if it breaks off. */
  async read(reply: IncomingMessage, count: (reply: MeteredReply) => void): Promise<void> {
    const { statusCode = 0, headers } = reply;
    if (statusCode >= 300 || !(this.#asksModel || MAY_TELL_USAGE.test(headers["content-type"] ?? ""))) return;
    const reader = new ReplyReader();
    const body = readBody(reader);
    const decoded = decode(reply);
    let [isCounted, size] = [false, 0];
    const conclude = (): void => {
      const metered = isCounted ? null : reader.conclude(() => this.#asked());
      isCounted ||= metered !== null;
      if (metered) count(metered);
    };
    decoded.on("data", (bytes: Buffer) => {
      size += bytes.length;
      if (!isCounted) body.write(bytes);
      if (reader.isOver) conclude();
    });
    await finished(decoded).catch(() => {});
    body.end();
    conclude();
    // An answer that could not be read was not free for that.
    if (this.#asksModel && !/event-stream/.test(headers["content-type"] ?? "") && !reader.isOver)
      reader.noteOutput(size);
    conclude();
  }

  #asked(): Asked {
    const body = asFields(parseJson(Buffer.concat(this.#chunks).toString()));
    return { fields: this.#model === null ? body : { model: this.#model }, bytes: this.#bytes };
  }
}

function decode(reply: IncomingMessage): Readable {
  const decoder = DECODERS.get(reply.headers["content-encoding"]?.toLowerCase() ?? "")?.();
  if (!decoder) return reply;
  // A pipe would pause the reply whenever the decoder is behind.
  reply.on("data", (bytes) => decoder.write(bytes)).on("close", () => decoder.end());
  return decoder;
}
