import { once } from "node:events";
import type { Duplex, Writable } from "node:stream";
import { parseJson } from "@warden/base";
import { asFields, type Fields } from "@warden/harnesses";
import * as ws from "ws";
import { MAX_HELD_BYTES } from "./body-reader.ts";
import { type Asked, ReplyReader } from "./reply-reader.ts";
import type { MeteredReply } from "./usage.ts";

/** The library exports its parser of frames, and has no types for it. */
const { Receiver } = ws as unknown as { Receiver: new (options: object) => Writable };

/** Reads the Responses API over a WebSocket, and closes it at the first request after `isStopped`. */
export async function meterSocket(
  near: Duplex,
  far: Duplex,
  count: (reply: MeteredReply) => void,
  isStopped: () => boolean,
): Promise<void> {
  let reader = new ReplyReader();
  let asked: Asked = { fields: {}, bytes: 0 };
  const conclude = (): void => {
    const metered = reader.conclude(() => asked);
    reader = new ReplyReader();
    if (metered) count(metered);
  };
  forEachMessage(near, true, (fields, bytes) => {
    if (fields.type !== "response.create") return;
    if (isStopped()) far.destroy();
    asked = { fields: { model: fields.model, service_tier: fields.service_tier }, bytes };
  });
  forEachMessage(far, false, (fields) => {
    reader.read(fields);
    if (reader.isOver) conclude();
  });
  if (!far.closed) await once(far, "close").catch(() => {});
  conclude();
}

/** It reads each chunk before that is passed on. What it cannot read cannot be counted, so that ends the socket. */
function forEachMessage(
  socket: Duplex,
  isFromClient: boolean,
  read: (fields: Fields, bytes: number) => void,
): void {
  const frames = new Receiver({
    isServer: isFromClient,
    maxPayload: MAX_HELD_BYTES,
    allowSynchronousEvents: true,
  });
  frames.on("message", (data: Buffer) => read(asFields(parseJson(data.toString())), data.length));
  frames.on("error", () => socket.destroy());
  // The parser unmasks a client's frames in place, so it gets a copy.
  socket.prependListener("data", (bytes: Buffer) => frames.write(Buffer.from(bytes)));
}
