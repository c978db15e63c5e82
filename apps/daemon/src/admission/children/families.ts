import { createLocks } from "@warden/async";
import { countOf, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { Settings } from "@warden/settings";
import type { Logger } from "pino";
import type { Fleet } from "../../runs/fleet.ts";
import { ancestorsOf, rootOf } from "../../runs/lineage.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";
import { descendantsOf } from "../../runs/relatives.ts";
import { Caps } from "./caps.ts";
import { Cascade, isEnding } from "./cascade.ts";
import { OpenDescendants } from "./open-descendants.ts";

interface FamilyParts {
  dataDir: DataDir;
  settings: Settings;
  log: Logger;
  store: RunStore;
  fleet: Fleet;
}

/** The runs that runs have dispatched. All that it knows comes from their records. */
export class Families {
  readonly open = new OpenDescendants();
  readonly caps: Caps;
  readonly cascade: Cascade;
  private readonly withLock = createLocks();
  /** The cost of each open member, as its family's caps last took it. */
  private readonly costs = new Map<string, number | null>();

  private constructor(private readonly parts: FamilyParts) {
    this.caps = new Caps({ ...parts, open: this.open });
    this.cascade = new Cascade(parts.fleet, this.open, parts.log);
  }

  /** Takes up whatever the last daemon had not done yet. */
  static async load(parts: FamilyParts): Promise<Families> {
    const families = new Families(parts);
    const { fleet } = parts;
    for (const record of fleet.all()) families.open.notice(record);
    fleet.changed.add((record) => families.notice(record));
    const capped = fleet.active().flatMap(({ id, max_usd }) => (max_usd === null ? [] : id));
    await families.review([...new Set([...families.open.ancestors(), ...capped])]);
    return families;
  }

  /** Lets `accept` add so many children, one request of a family at a time. `leftUsd` is what they may spend. */
  async adopt(
    parentId: string,
    count: number,
    accept: (parent: RunRecord, leftUsd: number | null) => Promise<RunRecord[]>,
  ): Promise<RunRecord[]> {
    return this.withLock(rootOf(this.requireParent(parentId)), async () => {
      const parent = this.requireParent(parentId);
      await this.refuseTooMany(parent, count);
      const line = [parentId, ...ancestorsOf(parent)];
      const children = await accept(parent, await this.caps.leftUnder(await this.find(line)));
      // One of them may have been cancelled meanwhile.
      await this.review(line);
      return children;
    });
  }

  private requireParent(id: string): RunRecord {
    const parent = this.parts.fleet.get(id);
    if (parent && !isEnding(parent)) return parent;
    throw new WardenError("conflict", `run ${id} is ending, so it can start no child`, "let it end");
  }

  private async refuseTooMany(parent: RunRecord, count: number): Promise<void> {
    const { max_depth, max_runs } = this.parts.settings.children;
    if (ancestorsOf(parent).length >= max_depth) {
      throw new WardenError(
        "forbidden",
        `runs may dispatch runs only ${countOf(max_depth, "level")} deep`,
        "do the work in this run, or have the operator raise children.max_depth in config.yaml",
      );
    }
    const { length } = await descendantsOf(this.parts.store, rootOf(parent));
    if (length + count <= max_runs) return;
    throw new WardenError(
      "forbidden",
      `a run and its children may dispatch ${countOf(max_runs, "run")} in all, and these have dispatched ${length}`,
      "dispatch fewer, or have the operator raise children.max_runs in config.yaml",
    );
  }

  private notice(record: RunRecord): void {
    const { id, cost_usd, ended_at, max_usd } = record;
    this.open.notice(record);
    this.cascade.notice(record);
    if (max_usd === null) return;
    const hasSpent = cost_usd !== (this.costs.get(id) ?? null);
    if (ended_at === null) this.costs.set(id, cost_usd);
    else this.costs.delete(id);
    if (!hasSpent && ended_at === null) return;
    const holders = [...(this.open.of(id).length > 0 ? [id] : []), ...ancestorsOf(record)];
    for (const holder of holders) void this.reviseCap(holder);
  }

  private async review(ids: string[]): Promise<void> {
    for (const record of await this.find(ids)) {
      this.cascade.notice(record);
      await this.reviseCap(record.id);
    }
  }

  private reviseCap(id: string): Promise<void> {
    return this.caps
      .revise(id)
      .catch((err) => this.parts.log.warn({ run: id, err }, "could not revise a cap"));
  }

  private async find(ids: string[]): Promise<RunRecord[]> {
    const records = await Promise.all(ids.map((id) => this.parts.fleet.find(id)));
    return records.filter((record) => record !== null);
  }
}
