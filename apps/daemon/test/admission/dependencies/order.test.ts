import { expect, test } from "vitest";
import { orderSteps } from "../../../src/admission/dependencies/order.ts";

test("each step comes after all that it depends on, however long the chain", () => {
  expect(orderSteps([{ after: [2, 1, 1] }, { after: [2] }, { after: [] }])).toEqual([2, 1, 0]);
  const chain = Array.from({ length: 10_000 }, (_, index) => ({ after: index < 9999 ? [index + 1] : [] }));
  expect(orderSteps(chain).at(-1)).toBe(0);
});

test("a cycle is refused at a step that is in it, and not at one that only waits for it", () => {
  const steps = [
    { name: "late", after: [1] },
    { name: "x", after: [2] },
    { name: "y", after: [1] },
  ];
  expect(() => orderSteps(steps)).toThrow(
    expect.objectContaining({ index: 1, message: expect.stringContaining('"x" after "y" after "x"') }),
  );
  expect(() => orderSteps([{ name: "x", after: [0] }])).toThrow('"x" after "x"');
});
