import { checkChanges, type NewNotification, type Notifier } from "@warden/notify";
import { hasEndedTurn } from "@warden/presentation";
import { type HealthReport, LIMITS } from "@warden/protocol";
import type { Secret } from "@warden/secrets";
import type { Logger } from "pino";
import type { ChangeServices } from "../../changes/services.ts";
import type { TmuxScanner } from "../../execution/supervision/tmux-scanner.ts";
import { isAutomatic } from "../../runs/derived.ts";
import { endOfFeed } from "../../runs/end-of-feed.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Health } from "../health/health.ts";
import { END_OF_TURN, newsOf, QUESTION, type RunNews } from "./run-notifications.ts";

interface WatchedServices {
  store: RunStore;
  fleet: Fleet;
  delivery: ChangeServices;
  secretsOf(run: RunRecord): Secret[];
}

/** A burst of changes is read, and written to the ledger, together. */
const GATHER_MS = 100;
/** Until then a check may warn only because it has not looked yet. */
const SETTLING_MS = 30_000;

/** Finds what is new, and tells the notifier. Endings come from the feed, so a restart neither drops nor repeats one. */
export class NotificationWatch {
  private readonly startedAt = Date.now();
  private reading: Promise<void> = Promise.resolve();
  private isWanted = false;
  private hasPlaceInFeed = false;

  constructor(
    private readonly notifier: Notifier,
    private readonly log: Logger,
    private readonly gate: StoreGate<WatchedServices>,
    private readonly cockpitUrl: string,
  ) {}

  /** After the first scan, before which the checks fail for want of one. */
  async start(health: Health, scanner: TmuxScanner): Promise<void> {
    const { notifier } = this;
    if (!notifier.isOn) return;
    health.changed.add((report) => this.reviewChecks(report));
    scanner.scanned.add(() => {
      this.reviewChecks(health.report());
      this.wake();
    });
    this.reviewChecks(health.report());
    void notifier.flush();

    await this.withServices((services) => this.findPlaceInFeed(services));
    this.gate.runChanged.add(() => this.wake());
    this.wake();
  }

  private reviewChecks({ checks }: HealthReport): void {
    const { notifier } = this;
    const isUnsure = Date.now() - this.startedAt < SETTLING_MS || !this.gate.servicesIfWhole;
    const { notifications, failingChecks } = checkChanges(checks, notifier.told.failingChecks, isUnsure);
    notifier.tell(notifications, { failingChecks });
  }

  private wake(): void {
    if (this.isWanted) return;
    this.isWanted = true;
    setTimeout(() => {
      this.reading = this.reading.then(() => {
        this.isWanted = false;
        return this.withServices((services) =>
          this.tellEndings(services).then(() => this.tellQuestions(services)),
        );
      });
    }, GATHER_MS);
  }

  /** A first start notifies of nothing that came before it, and a repair can shorten the feed. */
  private async findPlaceInFeed({ store }: WatchedServices): Promise<void> {
    const { notifier } = this;
    const end = await endOfFeed(store);
    notifier.tell([], { feed: Math.min(notifier.told.feed ?? end, end) });
    this.hasPlaceInFeed = true;
  }

  private async tellEndings(services: WatchedServices): Promise<void> {
    // The store may have been away when the daemon started.
    if (!this.hasPlaceInFeed) await this.findPlaceInFeed(services);
    const { store, fleet } = services;
    const { notifier } = this;
    for (let { feed } = notifier.told; feed !== null; { feed } = notifier.told) {
      const entries = await store.readFeed(feed, LIMITS.pageSize);
      if (entries.length === 0) return;
      const notifications: NewNotification[] = [];
      for (const { transition } of entries) {
        const news = newsOf(transition);
        const record = news && (await fleet.find(transition.run_id));
        // What comes of the runs that warden starts on a change is told of their change.
        const isQuiet =
          record && isAutomatic(record) && transition.type === "state" && record.state !== "interrupted";
        if (record && !isQuiet) notifications.push(...(await this.describe(news, record, services)));
      }
      notifier.tell(notifications, { feed: entries.at(-1)?.seq ?? feed });
    }
  }

  private async tellQuestions(services: WatchedServices): Promise<void> {
    const { notifier } = this;
    const questions: Record<string, string> = {};
    const notifications: NewNotification[] = [];
    for (const record of [...services.fleet.inState("running").values()]) {
      const { id, attempt, activity, activity_since, question, prompt, summary } = record;
      const told = notifier.told.questions[id];
      if (activity === "unknown" && told) questions[id] = told;
      // An agent that was opened with no prompt is idle before it has had a turn.
      const isIdle = hasEndedTurn(record) && Boolean(prompt || summary);
      if (activity !== "needs_input" && !isIdle) continue;
      questions[id] = `${attempt}/${isIdle ? activity_since : (question?.id ?? "")}`;
      if (questions[id] !== told)
        notifications.push(...(await this.describe(isIdle ? END_OF_TURN : QUESTION, record, services)));
    }
    notifier.tell(notifications, { questions });
  }

  private async describe(
    news: RunNews,
    record: RunRecord,
    services: WatchedServices,
  ): Promise<NewNotification[]> {
    const { event } = news;
    if (!this.notifier.isWanted(event)) return [];
    const secrets = services.secretsOf(record);
    const { isForReview, ...words } = await news.describe(record, services.delivery);
    const url = `${this.cockpitUrl}/${isForReview ? "changes" : "runs"}/${record.id}`;
    return [{ event, url, secrets, ...words }];
  }

  private async withServices(work: (services: WatchedServices) => Promise<void>): Promise<void> {
    const services = this.gate.servicesIfWhole;
    if (services)
      await work(services).catch((err) => this.log.warn({ err }, "could not look for news of runs"));
  }
}
