import { checkChanges, type News } from "@warden/notify";
import { type HealthReport, LIMITS } from "@warden/protocol";
import type { Core } from "../core/core.ts";
import type { Host } from "../core/host.ts";
import type { CoreKeeper } from "../core/keeper.ts";
import { endOfFeed } from "../fleet/end-of-feed.ts";
import type { Health } from "../health/health.ts";
import type { Lookout } from "../supervision/lookout.ts";
import { ENDINGS, type Ended, endingNews, questionNews } from "./run-news.ts";

/** A burst of changes is read, and written to the ledger, together. */
const GATHER_MS = 100;
/** Until then a check may warn only because it has not looked yet. */
const SETTLING_MS = 30_000;

/** Finds what is new, and tells the notifier. Endings come from the feed, so a restart neither drops nor repeats one. */
export class NewsWatch {
  private readonly startedAt = Date.now();
  private reading: Promise<void> = Promise.resolve();
  private isWanted = false;
  private hasPlaceInFeed = false;

  constructor(
    private readonly host: Host,
    private readonly keeper: CoreKeeper,
  ) {}

  /** After the first scan, before which the checks fail for want of one. */
  async start(health: Health, lookout: Lookout): Promise<void> {
    const { notifier } = this.host;
    if (!notifier.isOn) return;
    health.changed.add((report) => this.reviewChecks(report));
    lookout.scanned.add(() => {
      this.reviewChecks(health.report());
      this.wake();
    });
    this.reviewChecks(health.report());
    void notifier.flush();

    await this.withCore((core) => this.findPlaceInFeed(core));
    this.keeper.runChanged.add(() => this.wake());
    this.wake();
  }

  private reviewChecks({ checks }: HealthReport): void {
    const { notifier } = this.host;
    const isUnsure = Date.now() - this.startedAt < SETTLING_MS || !this.keeper.coreIfWhole;
    const { news, failingChecks } = checkChanges(checks, notifier.told.failingChecks, isUnsure);
    notifier.tell(news, { failingChecks });
  }

  private wake(): void {
    if (this.isWanted) return;
    this.isWanted = true;
    setTimeout(() => {
      this.reading = this.reading.then(() => {
        this.isWanted = false;
        return this.withCore((core) => this.tellEndings(core).then(() => this.tellQuestions(core)));
      });
    }, GATHER_MS);
  }

  /** History is no news, and a repair can shorten the feed. */
  private async findPlaceInFeed({ store }: Core): Promise<void> {
    const { notifier } = this.host;
    const end = await endOfFeed(store);
    notifier.tell([], { feed: Math.min(notifier.told.feed ?? end, end) });
    this.hasPlaceInFeed = true;
  }

  private async tellEndings(core: Core): Promise<void> {
    // The store may have been away when the daemon started.
    if (!this.hasPlaceInFeed) await this.findPlaceInFeed(core);
    const { store, fleet } = core;
    const { notifier } = this.host;
    for (let { feed } = notifier.told; feed !== null; { feed } = notifier.told) {
      const entries = await store.readFeed(feed, LIMITS.pageSize);
      if (entries.length === 0) return;
      const news: News[] = [];
      for (const { type, run_id, data } of entries.map(({ transition }) => transition)) {
        const record = type === "state" && String(data.state) in ENDINGS && (await fleet.find(run_id));
        if (record) news.push(endingNews(record, data.state as Ended));
      }
      notifier.tell(news, { feed: entries.at(-1)?.seq ?? feed });
    }
  }

  private tellQuestions({ fleet }: Core): void {
    const { notifier } = this.host;
    const questions: Record<string, string> = {};
    const news: News[] = [];
    for (const record of fleet.inState("running").values()) {
      const told = notifier.told.questions[record.id];
      if (record.activity === "unknown" && told) questions[record.id] = told;
      if (record.activity !== "needs_input") continue;
      questions[record.id] = `${record.attempt}/${record.question?.id ?? ""}`;
      if (questions[record.id] !== told) news.push(questionNews(record));
    }
    notifier.tell(news, { questions });
  }

  private async withCore(work: (core: Core) => Promise<void>): Promise<void> {
    const core = this.keeper.coreIfWhole;
    if (core) await work(core).catch((err) => this.host.log.warn({ err }, "could not look for news of runs"));
  }
}
