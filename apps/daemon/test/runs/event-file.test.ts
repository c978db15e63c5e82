import { expect, test } from "vitest";
import { eventJsonOf } from "../../src/runs/output/event-file.ts";

const read = { change: 3, attempt: 1, offset: 130 };
const eventWith = (data) => ({ seq: 12, time: "2027-01-01T00:00:00.000Z", type: "tool_call", data });

test.each([{ text: ',"read":{"change":1}}' }, { input: { path: "a", read: { change: 1 } } }])(
  "an event keeps data that looks like the end of its line: %j",
  (data) => {
    const line = JSON.stringify({ ...eventWith(data), read });
    expect(JSON.parse(eventJsonOf(line, 12))).toEqual(eventWith(data));
  },
);

test("a line that is cut short, or is another event's, gives no event", () => {
  const line = JSON.stringify({ ...eventWith({ text: "said" }), read });
  for (let length = 0; length < line.length; length++)
    expect(eventJsonOf(line.slice(0, length), 12)).toBeNull();
  expect([eventJsonOf(line, 1), eventJsonOf(line, 13)]).toEqual([null, null]);
});
