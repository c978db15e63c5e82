import { abridge, WardenError } from "@warden/base";

export interface Step {
  name?: string;
  /** The indexes of the steps that it comes after. */
  after: number[];
}

/** The indexes of the steps, each after all that it depends on. A cycle is refused, with the index of a step in it. */
export function orderSteps(steps: Step[]): number[] {
  const left = steps.map(({ after }) => new Set(after));
  const behind = steps.map((): number[] => []);
  for (const [index, after] of left.entries()) for (const each of after) behind[each]?.push(index);
  const order = left.flatMap(({ size }, index) => (size === 0 ? index : []));
  for (const done of order) {
    for (const index of behind[done] ?? []) {
      left[index]?.delete(done);
      if (left[index]?.size === 0) order.push(index);
    }
  }
  if (order.length === steps.length) return order;

  const cycle = findCycle(left);
  const names = [...cycle, ...cycle.slice(0, 1)].map((index) => JSON.stringify(steps[index]?.name));
  throw new WardenError(
    "bad_input",
    `these wait for each other, so none could start: ${abridge(names.join(" after "), 500)}`,
    "take one of those dependencies out",
    { index: cycle[0] },
  );
}

/** Each step that is left waits for another that is left, so a walk from any of them comes round. */
function findCycle(left: Set<number>[]): number[] {
  const seen = new Set<number>();
  let index = left.findIndex(({ size }) => size > 0);
  while (!seen.has(index)) {
    seen.add(index);
    [index = 0] = left[index] ?? [];
  }
  const walk = [...seen];
  return walk.slice(walk.indexOf(index));
}
