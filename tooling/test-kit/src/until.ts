import { setTimeout as sleep } from "node:timers/promises";

/** Waits until `check` gives something truthy, and returns that. */
export async function until(what, check, limitMs = 45_000) {
  const deadline = Date.now() + limitMs;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`waited ${limitMs} ms until ${what}`);
    await sleep(25);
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
