import type { Runtime } from "@warden/runtimes";
import type { RunRecord } from "../../runs/record.ts";
import type { Runtimes } from "../runtimes.ts";

/** How many more runs each runtime can take, at one moment. */
export class Capacity {
  private readonly held = new Map<Runtime, number>();

  constructor(
    private readonly runtimes: Runtimes,
    active: Iterable<RunRecord>,
  ) {
    for (const record of active) this.hold(record);
  }

  get total(): number {
    const { runtimes } = this;
    const pools = new Set([runtimes.local, ...runtimes.inUse()].map((runtime) => runtimes.poolOf(runtime)));
    return [...pools].reduce((sum, pool) => sum + this.leftIn(pool), 0);
  }

  has(record: RunRecord): boolean {
    return this.leftIn(this.runtimes.of(record)) > 0;
  }

  /** False if there is no room for it. */
  take(record: RunRecord): boolean {
    if (!this.has(record)) return false;
    this.hold(record);
    return true;
  }

  private leftIn(runtime: Runtime): number {
    if (this.runtimes.faultOf(runtime)) return 0;
    const pool = this.runtimes.poolOf(runtime);
    return Math.max(0, pool.capacity() - (this.held.get(pool) ?? 0));
  }

  private hold(record: RunRecord): void {
    const pool = this.runtimes.poolOf(this.runtimes.of(record));
    this.held.set(pool, (this.held.get(pool) ?? 0) + 1);
  }
}
