import v8 from "node:v8";

/**
 * Left to itself, V8 answers a burst of work with 48 MB of young objects and lets the rest grow fourfold, which more
 * than doubles the daemon. These two flags are read at each collection, so they hold however the process was started.
 */
export function keepHeapSmall(): void {
  v8.setFlagsFromString("--semi-space-growth-factor=1");
  v8.setFlagsFromString("--heap-growing-percent=10");
}
