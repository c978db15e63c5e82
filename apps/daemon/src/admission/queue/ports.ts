import { isClosed, LIMITS, numberOfRunId } from "@warden/protocol";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";

const SIZE = LIMITS.portsOfRun;
/** Few servers have a usual port here, and the kernel hands out none of these by itself. */
const USUAL = { from: 20_000, to: 26_000 };
const ANY = { from: 10_000, to: 65_530 };
/** A sandbox finds its gateway on one of these. */
const RESERVED = new Set([29_170, 61_080]);

/** Who has which block of ports. A run's own is in its record, and so outlasts the daemon. */
export class Ports {
  private readonly byOwner = new Map<string, number>();
  private readonly owners = new Map<number, Set<string>>();

  constructor(fleet: Fleet) {
    for (const record of fleet.all()) this.notice(record);
    fleet.changed.add((record) => this.notice(record));
  }

  /** Gives the first port of the owner's block, or undefined if none is left. `id` has the form of a run's. */
  take(id: string, wanted?: number): number | undefined {
    const isFree = wanted !== undefined && !this.owners.has(wanted);
    const port = this.byOwner.get(id) ?? (isFree ? wanted : (this.find(id, USUAL) ?? this.find(id, ANY)));
    if (port !== undefined) this.hold(id, port);
    return port;
  }

  /** A block may have two owners: a run, and the visits that outlast it. */
  hold(id: string, port: number): void {
    this.byOwner.set(id, port);
    this.owners.set(port, (this.owners.get(port) ?? new Set<string>()).add(id));
  }

  release(id: string): void {
    const port = this.byOwner.get(id);
    if (port === undefined) return;
    this.byOwner.delete(id);
    this.owners.get(port)?.delete(id);
    if (this.owners.get(port)?.size === 0) this.owners.delete(port);
  }

  private notice({ id, state, port }: RunRecord): void {
    if (isClosed(state)) this.release(id);
    else if (port !== undefined) this.hold(id, port);
  }

  /** The search begins where the id says, so that two daemons on one machine seldom choose the same. */
  private find(id: string, { from, to }: typeof ANY): number | undefined {
    const blocks = (to - from) / SIZE;
    const first = Number(numberOfRunId(id) % BigInt(blocks));
    for (let step = 0; step < blocks; step++) {
      const port = from + ((first + step) % blocks) * SIZE;
      if (!this.owners.has(port) && !RESERVED.has(port)) return port;
    }
    return undefined;
  }
}
