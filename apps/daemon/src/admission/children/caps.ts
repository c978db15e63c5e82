import fs from "node:fs";
import { createLocks } from "@warden/async";
import type { DataDir } from "@warden/base/data-dir";
import { writeLent } from "@warden/run-folder";
import type { Logger } from "pino";
import type { Fleet } from "../../runs/fleet.ts";
import { WARDEN } from "../../runs/history.ts";
import { attemptOf } from "../../runs/places.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";
import { descendantsOf } from "../../runs/relatives.ts";
import { lentBy, spentBy } from "./cap-shares.ts";
import { orderStop } from "./cascade.ts";
import type { OpenDescendants } from "./open-descendants.ts";

// The grace is short, since a harness may pay for another reply while it winds down.
const GRACE_MS = 1000;

/** Holds each family to its caps. A child's cap is set aside from its parent's, so the runners manage with no daemon. */
export class Caps {
  private readonly withLock = createLocks();

  constructor(
    private readonly dataDir: DataDir,
    private readonly log: Logger,
    private readonly store: RunStore,
    private readonly fleet: Fleet,
    private readonly open: OpenDescendants,
  ) {}

  /** How much of the nearest ancestor's cap is left for new children. Null if no ancestor has a cap. */
  async leftUnder(ancestors: RunRecord[]): Promise<number | null> {
    const holder = ancestors.find(({ max_usd }) => max_usd !== null);
    if (!holder?.max_usd) return null;
    const lentUsd = lentBy(holder.id, await descendantsOf(this.store, holder.id));
    const { cost_usd } = this.fleet.get(holder.id) ?? holder;
    return holder.max_usd - (cost_usd ?? 0) - lentUsd;
  }

  /** Tells a run's runner how much of its cap is lent, and stops the family if it has spent the whole. */
  revise(id: string): Promise<void> {
    const { store, fleet, open, dataDir, log } = this;
    return this.withLock(id, async () => {
      const holder = await fleet.find(id);
      if (!holder?.max_usd) return;
      const descendants = await descendantsOf(store, id);
      if (descendants.length === 0) return;

      // Each member can overshoot its own cap by one reply, so the family's total is checked too.
      const spentUsd = spentBy([holder, ...descendants]);
      if (spentUsd >= holder.max_usd) {
        const detail = `run ${id} and its children have spent $${spentUsd}, and its cap is $${holder.max_usd}`;
        const order = { state: "failed", reason: "budget_exceeded", detail, actor: WARDEN } as const;
        for (const record of [holder, ...open.of(id)])
          orderStop(fleet, record, { ...order, graceMs: GRACE_MS }, log);
      }
      const { folder } = attemptOf(dataDir, holder);
      if (fleet.get(id) && fs.existsSync(folder.dir)) writeLent(folder, lentBy(id, descendants));
    });
  }
}
