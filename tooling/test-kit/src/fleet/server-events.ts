import { onTestFinished } from "vitest";

/** Collects a stream's messages as `{event, data}` until the test ends. */
export async function listen(fleet, route, headers = {}) {
  const leaving = new AbortController();
  onTestFinished(() => leaving.abort());
  const reply = await fleet.api(route, { headers, signal: leaving.signal });
  const stream = { messages: [], isOver: false };
  collect(reply.body, stream.messages)
    .catch(() => {})
    .finally(() => {
      stream.isOver = true;
    });
  return stream;
}

async function collect(body, messages) {
  let text = "";
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    const blocks = (text + chunk).split("\n\n");
    text = blocks.pop();
    for (const block of blocks) {
      const field = (name) => new RegExp(`^${name}: (.*)$`, "m").exec(block)?.[1];
      if (field("data")) messages.push({ event: field("event"), data: JSON.parse(field("data")) });
    }
  }
}
