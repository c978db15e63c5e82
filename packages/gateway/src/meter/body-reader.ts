import { StringDecoder } from "node:string_decoder";
import { parseJson } from "@warden/base";
import { createParser } from "eventsource-parser";
import type { ReplyReader } from "./reply-reader.ts";

export interface BodyReader {
  write(bytes: Buffer): void;
  end(): void;
}

/** More than any provider takes in a request or gives in one event. Past it, memory stays flat. */
export const MAX_HELD_BYTES = 64 * 1024 * 1024;

/** Reads a stream of events, or one JSON value. Not every provider names the content type, so the first byte decides. */
export function readBody(reader: ReplyReader): BodyReader {
  const decoder = new StringDecoder();
  const events = createParser({ onEvent: ({ data }) => reader.read(parseJson(data)) });
  let isJson: boolean | undefined;
  let whole = "";
  return {
    write(bytes) {
      const text = decoder.write(bytes);
      if (isJson === undefined && text.trim() !== "") isJson = /^\s*[{[]/.test(text);
      if (!isJson) events.feed(text);
      else if (whole.length < MAX_HELD_BYTES) whole += text;
    },
    end() {
      // Gemini streams a list of chunks to a client that does not ask for events.
      if (isJson) for (const each of [parseJson(whole)].flat()) reader.read(each);
      // A stream may end without the blank line that closes its last event.
      else events.feed("\n\n");
    },
  };
}
