import { GENESIS } from "./chain.ts";
import { openToRead } from "./log-file.ts";
import { type Fault, scanLog } from "./scan.ts";

export interface Verification {
  intact: boolean;
  /** These two are of the chain as far as it holds. */
  entries: number;
  head: string;
  fault: Fault | null;
}

/** A chain cannot show that its own end was cut off or rewritten. `knownHead`, a hash that was kept elsewhere, can. */
export async function verifyLog(file: string, knownHead: string = GENESIS): Promise<Verification> {
  const log = await openToRead(file);
  let hasKnownHead = knownHead === GENESIS;
  const scan = await scanLog(log, ({ hash }) => {
    hasKnownHead ||= hash === knownHead;
  }).finally(() => log.close());

  const entries = scan.last?.seq ?? 0;
  const message = `no line has the hash ${knownHead}: lines from ${entries + 1} on are missing, or the log was rewritten`;
  const fault =
    scan.fault ?? (hasKnownHead ? null : { kind: "missing" as const, line: entries + 1, message });
  return { intact: fault === null, entries, head: scan.last?.hash ?? GENESIS, fault };
}
