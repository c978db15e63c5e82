const TICK_MS = 500;
/** A busy machine delays a tick by less than this. */
const LONGEST_AWAKE_GAP_MS = 2000;

let lastLook: number | null = null;
let awake = 0;

/**
 * A clock in milliseconds that stands still while this process does. The system's monotonic clock runs on through
 * sleep on macOS, and everywhere through a paused virtual machine or a SIGSTOP, so a gap between ticks is left out.
 */
export function awakeMs(): number {
  const now = performance.now();
  if (lastLook === null) setInterval(awakeMs, TICK_MS).unref();
  const gap = now - (lastLook ?? now);
  lastLook = now;
  awake += gap > LONGEST_AWAKE_GAP_MS ? TICK_MS : gap;
  return awake;
}
