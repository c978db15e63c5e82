const CTRL_Q = 0x11;
const CTRL_C = 0x03;

/** Does `work` until it ends, or until Ctrl-Q or Ctrl-C aborts it. Other keys go nowhere. */
export async function untilLeft(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const { stdin } = process;
  const leaving = new AbortController();
  if (!stdin.isTTY) return work(leaving.signal);
  function onKeys(keys: Buffer | string): void {
    if (Buffer.from(keys).some((key) => key === CTRL_Q || key === CTRL_C)) leaving.abort();
  }
  const wasRaw = stdin.isRaw;
  stdin.setRawMode(true).on("data", onKeys).resume();
  try {
    await work(leaving.signal);
  } catch (error) {
    if (!leaving.signal.aborted) throw error;
  } finally {
    stdin.off("data", onKeys).setRawMode(wasRaw).pause();
  }
}
