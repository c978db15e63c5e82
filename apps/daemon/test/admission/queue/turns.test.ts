import { expect, test } from "vitest";
import { Turns } from "../../../src/admission/queue/turns.ts";

/** A run's id is its project's letter and a number; a capital makes it an agent's. */
function queueOf(ids) {
  const turns = new Turns();
  for (const id of ids) {
    const project = id[0].toLowerCase();
    turns.notice({ id, project, state: "queued", command: project === id[0] ? ["true"] : null });
  }
  return (slots, { held = {}, limits = {}, spent = [], isReady = () => true } = {}) => {
    const taken = turns.take(slots, {
      held: new Map(Object.entries(held)),
      limitOf: (project) => limits[project] ?? Infinity,
      isOutOfBudget: (project) => spent.includes(project),
      isReady,
    });
    for (const record of taken) turns.notice({ ...record, state: "starting" });
    return taken.map(({ id }) => id).join(" ");
  };
}

test("one slot goes round the projects, and each project's runs go oldest first", () => {
  const take = queueOf(["a1", "A2", "a3", "a4", "b1", "b2", "c1"]);
  expect(Array.from({ length: 8 }, () => take(1))).toEqual(["a1", "b1", "c1", "A2", "b2", "a3", "a4", ""]);
});

test("free slots go to the project that holds the fewest, up to its limit", () => {
  const take = queueOf(["a1", "a2", "b1", "b2", "b3", "b4"]);
  expect(take(2, { held: { a: 5 } })).toBe("b1 b2");
  expect(take(9, { held: { a: 5, b: 2 }, limits: { b: 3 } })).toBe("b3 a1 a2");
});

test("thousands of runs that are held back are not even looked at", () => {
  const many = (letter) => Array.from({ length: 5000 }, (_, n) => `${letter}${n}`);
  const take = queueOf([...many("A"), ...many("b"), "a-last", ...many("c")]);
  let looks = 0;
  const rules = { spent: ["a"], held: { b: 1 }, limits: { b: 1 }, isReady: () => ++looks > 0 };
  expect(take(3, rules)).toBe("a-last c0 c1");
  expect(looks).toBe(3);
});
