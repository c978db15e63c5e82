import { setTimeout as sleep } from "node:timers/promises";

/** Takes one sample of each in turn, round after round, so that a change in the machine's load reaches them all. */
export async function mediansInTurn<Name extends string>(
  rounds: number,
  samplers: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const series = Object.entries<() => Promise<number>>(samplers).map(([name, sample]) => ({
    name,
    sample,
    values: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { sample, values } of series) values.push(await sample());
    // Or the same one would always come after the same neighbour, and inherit its idle cores or its unwritten files.
    series.reverse();
  }
  return Object.fromEntries(series.map(({ name, values }) => [name, median(values)])) as Record<Name, number>;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? Number.NaN;
  return (at((sorted.length - 1) >> 1) + at(sorted.length >> 1)) / 2;
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const PATIENCE_MS = 300_000;

export async function until(what: string, holds: () => Promise<boolean>, everyMs = 20): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await sleep(everyMs)) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
  }
}
