import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { abridge, messageOf, plainLine } from "@warden/base";
import { replaceFile } from "@warden/files";
import type { HealthCheck, NotifyEvent } from "@warden/protocol";
import { Redactor, type Secret, secretsInEnvironment } from "@warden/secrets";
import type { NotifySettings } from "@warden/settings";
import { Courier } from "./courier.ts";
import { type Ledger, type NewNotification, readLedger, type Told } from "./ledger.ts";
import { type Target, targetsOf } from "./targets.ts";

const TEXT_LENGTH = 1000;

/** Sends notifications in the background. No method throws, and only `flush` waits for a target. */
export class Notifier {
  readonly couriers = new Map<string, Courier>();
  private readonly ledger: Ledger;
  private readonly targets: Target[];
  private readonly ownSecrets: Secret[];
  private saveFailure: string | null = null;

  constructor(
    private readonly file: string,
    readonly settings: NotifySettings,
    env: NodeJS.ProcessEnv,
  ) {
    this.ledger = readLedger(file);
    this.ownSecrets = secretsInEnvironment(env);
    this.targets = targetsOf(settings, env);
    this.connect();
    // Or else all that happens meanwhile would be told when a target is set again.
    if (!this.isOn) fs.rm(file, { force: true }, () => {});
    else if (!isDeepStrictEqual(this.ledger.settings, settings)) {
      this.ledger.settings = settings;
      this.save();
    }
  }

  get isOn(): boolean {
    return this.couriers.size > 0;
  }

  get told(): Told {
    return this.ledger.told;
  }

  isWanted(event: NotifyEvent): boolean {
    return this.targets.some(({ events }) => events.includes(event));
  }

  /** Queues the news for each target, and remembers `told` in the same write. */
  tell(notifications: NewNotification[], told: Partial<Told> = {}): void {
    const next = { ...this.told, ...told };
    if (!this.isOn || (notifications.length === 0 && !this.saveFailure && isDeepStrictEqual(next, this.told)))
      return;
    this.ledger.told = next;
    for (const { event, text, url = null, data, secrets } of notifications.filter((each) =>
      this.isWanted(each.event),
    )) {
      const redactor = new Redactor([...secrets, ...this.ownSecrets]);
      const time = new Date().toISOString();
      const notification = {
        id: randomUUID(),
        event,
        time,
        text: abridge(redactor.text(plainLine(redactor.text(text))), TEXT_LENGTH),
        url,
        data: redactor.data(data),
      };
      for (const { name, events } of this.targets)
        if (events.includes(event)) this.couriers.get(name)?.add(notification);
    }
    this.save();
    void this.flush();
  }

  async flush(): Promise<void> {
    await Promise.all([...this.couriers.values()].map((courier) => courier.flush()));
  }

  /** What is unsent stays in the ledger for the next start. */
  stop(): void {
    for (const courier of this.couriers.values()) courier.stop();
  }

  check(): HealthCheck {
    const name = "notify";
    const troubles = [...this.couriers].flatMap(([target, { trouble }]) =>
      trouble ? [`${target}: ${trouble}`] : [],
    );
    if (troubles.length > 0) {
      const next_step =
        "try it with `warden notify test`; see to that target, or correct `notify` in config.yaml and run `warden daemon restart`";
      return { name, status: "warn", detail: troubles.join("; "), next_step };
    }
    if (this.saveFailure) {
      const detail = `a restart may repeat a notification: ${this.saveFailure}`;
      return { name, status: "warn", detail, next_step: `see that ${this.file} can be written` };
    }
    const detail = [...this.couriers]
      .map(([target, { waiting }]) => `${target}: ${waiting} waiting`)
      .join("; ");
    return { name, status: "ok", detail, next_step: null };
  }

  /** What waited for a target that is no longer set is dropped. */
  private connect(): void {
    const { ledger } = this;
    const { command, webhook, webhooks } = ledger;
    const waiting = new Map(Object.entries({ ...webhooks, command, webhook }));
    Object.assign(ledger, { command: [], webhook: [], webhooks: {} });
    for (const { name, send } of this.targets) {
      const queue = waiting.get(name) ?? [];
      if (name === "command" || name === "webhook") ledger[name] = queue;
      else ledger.webhooks[name] = queue;
      const timeoutMs = this.settings.timeout;
      this.couriers.set(name, new Courier({ queue, timeoutMs, send, onProgress: () => this.save() }));
    }
  }

  // A full disk is just what must still be told.
  private save(): void {
    try {
      replaceFile(this.file, JSON.stringify(this.ledger));
      this.saveFailure = null;
    } catch (error) {
      this.saveFailure = messageOf(error);
    }
  }
}
