import v8 from "node:v8";

const FIRST_V8_TO_COUNT_CALLS = 12;

/** These flags are read each time that they matter, so they hold however the process was started. */
export function tuneV8(): void {
  // Left to itself, V8 answers a burst of work with 48 MB of young objects and lets the rest grow fourfold.
  v8.setFlagsFromString("--semi-space-growth-factor=1");
  v8.setFlagsFromString("--heap-growing-percent=10");
  // A burst of work makes hundreds of functions warm, and optimizing them all costs more than it saves. The first one
  // also brings 4 MB of the optimizer itself into memory.
  const countsCalls = Number.parseInt(process.versions.v8, 10) >= FIRST_V8_TO_COUNT_CALLS;
  v8.setFlagsFromString(countsCalls ? "--invocation-count-for-turbofan=30000" : "--interrupt-budget=2000000");
  // A function that has run already keeps its first budget, and a small one would be optimized as soon as that is spent.
  if (!countsCalls) v8.setFlagsFromString("--max-bytecode-size-for-early-opt=0");
}
