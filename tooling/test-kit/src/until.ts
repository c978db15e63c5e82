import { setTimeout as sleep } from "node:timers/promises";

/** Waits until `check` gives something truthy, and returns that. */
export async function until(what, check, limitMs = 45_000) {
  const startedAt = Date.now();
  for (;;) {
    const value = await check();
    if (value) return value;
    const waitedMs = Date.now() - startedAt;
    if (waitedMs > limitMs) throw new Error(`waited ${limitMs} ms until ${what}`);
    // Each look takes CPU from what is waited for, so a long wait looks less often.
    await sleep(Math.min(25 + waitedMs / 5, 250));
  }
}

/** `opened` settles when the test calls `open`. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
