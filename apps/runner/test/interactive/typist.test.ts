import { afterEach, expect, test, vi } from "vitest";
import { Typist } from "../../src/interactive/typist.ts";

afterEach(() => vi.useRealTimers());

/** `box` is what the harness's input box holds, and `inputBox` is what the last look showed of it. */
async function atPane() {
  vi.useFakeTimers();
  const done = [];
  const pane = {
    box: "",
    inputBox: { draft: "" },
    canType: true,
    look: async () => (pane.inputBox = { draft: pane.box }),
    press: async (key) => done.push(key),
    type: async (text) => done.push(text),
  };
  const typist = new Typist(pane, { areWaiting: false }, { draftKey: "C-c" }, "");
  const after = (ms) => {
    vi.advanceTimersByTime(ms);
    return typist.work(true, () => {});
  };
  await after(0);
  return { pane, typist, done, after };
}

test("text that has been submitted since the last look is not set aside, which would interrupt the agent", async () => {
  const { pane, typist, done, after } = await atPane();
  pane.inputBox = { draft: "the last message" };
  typist.type("just this once");
  await after(1000);
  await after(5000);
  expect(done).toEqual(["just this once"]);
});

test("a draft is set aside only once it has stayed the same for a while", async () => {
  const { pane, typist, done, after } = await atPane();
  pane.box = "half a thought";
  typist.type("hello");
  await after(1000);
  await after(1000);
  expect(done).toEqual([]);
  await after(5000);
  expect(done).toEqual(["C-c", "hello"]);
});
