import { mediansInTurn, millisecondsOf } from "../measure.ts";
import type { Row } from "../report.ts";
import { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const ROUNDS = 3;

/** Gives the indexes of the steps that one step comes after. */
type Shape = (index: number, count: number) => number[];

const SHAPES: Record<string, Shape> = {
  "in a chain": (index) => (index === 0 ? [] : [index - 1]),
  "after one and before one": (index, count) =>
    index === count - 1 ? Array.from({ length: index }, (_, each) => each) : index === 0 ? [] : [0],
};

/** The time for each run of a plan, from submit to all ended, with 1,000 runs and with 100. */
export async function plans(parent: Scratch): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    const perRun = (count: number) => async (): Promise<number> =>
      (await Scratch.during((scratch) => timePlan(scratch, shape, count), parent)) / count;
    const { large, small } = await mediansInTurn(ROUNDS, { large: perRun(1000), small: perRun(100) });
    rows.push({
      work: `a plan of 1,000 commands ${name}: each run`,
      unit: "ms",
      warden: large,
      against: { name: "with 100", value: small },
      target: { atMost: 1.5 },
    });
  }
  return rows;
}

async function timePlan(scratch: Scratch, shape: Shape, count: number): Promise<number> {
  const warden = await Warden.start(scratch, { max_concurrent: 8 });
  const nameOf = (index: number): string => `step-${index}`;
  const lines = Array.from({ length: count }, (_, index) =>
    JSON.stringify({ name: nameOf(index), after: shape(index, count).map(nameOf), command: ["true"] }),
  );
  const batch = scratch.write("plan.jsonl", lines.join("\n"));
  // A cold daemon would slow the small plan most, and so flatter the ratio.
  await warden.run("run", "--batch", warden.batchOf(100, ["true"]), "--wait");
  return millisecondsOf(() => warden.run("run", "--batch", batch, "--wait"));
}
