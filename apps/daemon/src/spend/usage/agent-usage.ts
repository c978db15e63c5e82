import { isDeepStrictEqual } from "node:util";
import { createLocks, Listeners } from "@warden/async";
import { DAY_MS } from "@warden/base";
import type { SubscriptionWindow, UsageLimit } from "@warden/protocol";
import { NO_USAGE, type Usage } from "@warden/run-folder";
import type { Documents } from "@warden/store";
import type { Logger } from "pino";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import { speaksForAgent } from "../../runs/usage-limit.ts";
import { limitEndOf, mergeUsage } from "./merge-usage.ts";

type Stored = { agents: [name: string, usage: Usage][] };

const DOCUMENT_ID = "usage";
/** The provider's clock may be behind this one. */
const RESET_MARGIN_MS = 2000;
/** How long a reading with no reset time is shown. */
const READING_LIFE_MS = 7 * DAY_MS;

/** What the runs of each agent have learnt of its allowance at the provider: its usage limit, and its windows. */
export class AgentUsage {
  /** Emits when a limit begins, moves or ends. */
  readonly limitsChanged = new Listeners();
  private readonly withLock = createLocks();
  private toldLimits: UsageLimit[] = [];
  private isSaved = true;

  private constructor(
    private readonly documents: Documents<Stored>,
    private readonly agents: Map<string, Usage>,
    private readonly log: Logger,
  ) {}

  /** Load it before the queue, which must find a run's report counted when it hears of the same change. */
  static async load(documents: Documents<Stored>, fleet: Fleet, log: Logger): Promise<AgentUsage> {
    const usage = new AgentUsage(documents, new Map((await documents.get(DOCUMENT_ID))?.value.agents), log);
    for (const record of fleet.all()) usage.notice(record);
    fleet.changed.add((record) => usage.notice(record));
    return usage;
  }

  limitOf(agent: string): UsageLimit | null {
    const usage = this.agents.get(agent) ?? NO_USAGE;
    const end = limitEndOf(usage);
    if (end === null || end + RESET_MARGIN_MS <= Date.now()) return null;
    return { agent, until: new Date(end).toISOString(), is_reset_known: end === usage.limit?.resetsAt };
  }

  limits(): UsageLimit[] {
    return [...this.agents.keys()].sort().flatMap((agent) => this.limitOf(agent) ?? []);
  }

  /** A reading says nothing of a window that has reset since. */
  windows(): SubscriptionWindow[] {
    return [...this.agents.keys()].sort().flatMap((agent) =>
      (this.agents.get(agent)?.windows ?? [])
        .filter(({ resetsAt, readAt }) => (resetsAt ?? readAt + READING_LIFE_MS) > Date.now())
        .map(({ name, usedPercent, resetsAt, readAt }) => ({
          agent,
          window: name,
          used_percent: usedPercent,
          resets_at: resetsAt === null ? null : new Date(resetsAt).toISOString(),
          read_at: new Date(readAt).toISOString(),
        })),
    );
  }

  /** Takes every limit to be over, until a run reaches one again. */
  async liftLimits(): Promise<void> {
    // The time is the limit's own, since the clock of the machine that reported it may be ahead of this one.
    for (const [agent, { limit }] of this.agents)
      this.learn(agent, { ...NO_USAGE, servedAt: limit?.at ?? 0 });
    await this.save();
  }

  /** Call this now and then. A limit ends with no change to any run, and a write may have failed. */
  review(): void {
    if (!this.isSaved) this.save().catch((err) => this.log.warn({ err }, "could not save the agents' usage"));
    const limits = this.limits();
    if (isDeepStrictEqual(limits, this.toldLimits)) return;
    this.toldLimits = limits;
    this.limitsChanged.emit();
  }

  private notice(run: RunRecord): void {
    if (run.internal.usage && speaksForAgent(run)) this.learn(run.agent, run.internal.usage);
  }

  private learn(agent: string, reported: Usage): void {
    const known = this.agents.get(agent) ?? NO_USAGE;
    const merged = mergeUsage(known, reported);
    this.agents.set(agent, merged);
    // Most reports only say that a run was served, which is worth a write only if it ends a limit.
    if (limitEndOf(merged) === limitEndOf(known) && isDeepStrictEqual(merged.windows, known.windows)) return;
    this.isSaved = false;
    this.review();
  }

  private save(): Promise<void> {
    return this.withLock(DOCUMENT_ID, async () => {
      if (this.isSaved) return;
      this.isSaved = true;
      try {
        const rev = ((await this.documents.get(DOCUMENT_ID))?.rev ?? 0) + 1;
        await this.documents.put({
          id: DOCUMENT_ID,
          rev,
          keys: {},
          unique: [],
          value: { agents: [...this.agents] },
        });
      } catch (error) {
        this.isSaved = false;
        throw error;
      }
    });
  }
}
