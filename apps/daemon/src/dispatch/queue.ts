import type { QueueStatus, Run } from "@warden/protocol";
import type { Runtime } from "@warden/runtimes";
import type { Documents } from "@warden/store";
import type { Logger } from "pino";
import type { Fleet } from "../fleet/fleet.ts";
import type { RunRecord } from "../fleet/record.ts";
import { enter } from "../fleet/transitions.ts";
import { Listeners } from "../listeners.ts";

export interface QueueSetting {
  paused: boolean;
  actor: string;
}

interface QueueParts {
  fleet: Fleet;
  runtime: Runtime;
  settings: Documents<QueueSetting>;
  maxConcurrent: number;
  bootId: string;
  log: Logger;
}

const SETTING_ID = "queue";

/** Gives free slots to queued runs, oldest first. */
export class Queue {
  readonly pauseChanged = new Listeners();
  private readonly admitting = new Set<string>();
  private isPaused = false;
  private isScheduled = false;
  private isStopped = false;
  private timer: NodeJS.Timeout | undefined;
  private pausing: Promise<unknown> = Promise.resolve();

  private constructor(private readonly parts: QueueParts) {}

  static async load(parts: QueueParts): Promise<Queue> {
    const queue = new Queue(parts);
    queue.isPaused = (await parts.settings.get(SETTING_ID))?.value.paused ?? false;
    return queue;
  }

  status(): QueueStatus {
    const { fleet, maxConcurrent } = this.parts;
    const queued = fleet.inState("queued").size;
    return { paused: this.isPaused, queued, active: fleet.active().length, max_concurrent: maxConcurrent };
  }

  waitingFor(record: RunRecord): Run["waiting_for"] {
    const { fleet, runtime, maxConcurrent } = this.parts;
    if (this.isPaused) return "paused";
    if (delayOf(record) > 0) return null;
    const capacity = runtime.capacity();
    return capacity < maxConcurrent && fleet.active().length >= capacity ? "runtime" : "slot";
  }

  setPaused(paused: boolean, actor: string): Promise<QueueStatus> {
    const result = this.pausing.then(async () => {
      const { settings } = this.parts;
      const rev = ((await settings.get(SETTING_ID))?.rev ?? 0) + 1;
      await settings.put({ id: SETTING_ID, rev, keys: {}, unique: [], value: { paused, actor } });
      this.isPaused = paused;
      this.pauseChanged.emit();
      this.advance();
      return this.status();
    });
    this.pausing = result.catch(() => {});
    return result;
  }

  /** To be called whenever a run might be able to start. Calls in one turn make one pass. */
  advance(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      if (!this.isPaused && !this.isStopped) this.fillSlots();
    });
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private fillSlots(): void {
    const { fleet, runtime, maxConcurrent } = this.parts;
    const taken = new Set([...this.admitting, ...fleet.active().map(({ id }) => id)]);
    let free = Math.min(maxConcurrent, runtime.capacity()) - taken.size;
    let soonest = Number.POSITIVE_INFINITY;
    for (const record of fleet.inState("queued").values()) {
      if (free <= 0) break;
      if (taken.has(record.id) || record.internal.stop) continue;
      const delay = delayOf(record);
      if (delay > 0) {
        soonest = Math.min(soonest, delay);
        continue;
      }
      free -= 1;
      void this.admit(record.id);
    }
    clearTimeout(this.timer);
    if (Number.isFinite(soonest)) this.timer = setTimeout(() => this.advance(), Math.min(soonest, 60_000));
  }

  private async admit(id: string): Promise<void> {
    const { fleet, bootId, log } = this.parts;
    this.admitting.add(id);
    try {
      await fleet.update(id, (current) =>
        current.state === "queued" && !current.internal.stop
          ? enter(current, "starting", { time: new Date().toISOString() }, { internal: { bootId } })
          : null,
      );
      this.advance();
    } catch (error) {
      // The next scan tries again. Trying at once would spin on a full disk.
      log.warn({ run: id, err: error }, "could not start a queued run");
    } finally {
      this.admitting.delete(id);
    }
  }
}

function delayOf({ internal }: RunRecord): number {
  return internal.notBefore === null ? 0 : Date.parse(internal.notBefore) - Date.now();
}
