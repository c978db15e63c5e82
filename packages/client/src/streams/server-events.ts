import { createParser, type EventSourceMessage } from "eventsource-parser";
import type { Incoming } from "../connection/transport.ts";

export async function* serverEvents({ body }: Incoming): AsyncGenerator<EventSourceMessage> {
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  const decoder = new TextDecoder();
  for await (const chunk of body) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    yield* messages.splice(0);
  }
}
