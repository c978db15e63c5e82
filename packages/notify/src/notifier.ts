import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { abridge, messageOf, plainLine } from "@warden/base";
import { replaceFile } from "@warden/files";
import type { HealthCheck } from "@warden/protocol";
import { Redactor, type Secret, secretsInEnvironment } from "@warden/secrets";
import type { NotifySettings } from "@warden/settings";
import { Courier } from "./courier.ts";
import { type Ledger, type NewNotification, readLedger, type Told } from "./ledger.ts";
import { commandTarget, type Send, webhookTarget } from "./targets.ts";

const TEXT_LENGTH = 1000;

/** Sends notifications in the background. No method throws, and only `flush` waits for a target. */
export class Notifier {
  readonly couriers = new Map<string, Courier>();
  private readonly ledger: Ledger;
  private readonly ownSecrets: Secret[];
  private saveFailure: string | null = null;

  constructor(
    private readonly file: string,
    private readonly settings: NotifySettings,
    env: NodeJS.ProcessEnv,
  ) {
    this.ledger = readLedger(file);
    this.ownSecrets = secretsInEnvironment(env);
    this.connect("command", settings.command && commandTarget(settings.command, env));
    this.connect("webhook", settings.webhook === undefined ? undefined : webhookTarget(settings.webhook));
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

  /** Queues the news for each target, and remembers `told` in the same write. */
  tell(notifications: NewNotification[], told: Partial<Told> = {}): void {
    const next = { ...this.told, ...told };
    if (!this.isOn || (notifications.length === 0 && !this.saveFailure && isDeepStrictEqual(next, this.told)))
      return;
    this.ledger.told = next;
    for (const { event, text, data, secrets } of notifications.filter((each) =>
      this.settings.events.includes(each.event),
    )) {
      const redactor = new Redactor([...secrets, ...this.ownSecrets]);
      const time = new Date().toISOString();
      const notification = {
        id: randomUUID(),
        event,
        time,
        text: abridge(redactor.text(plainLine(redactor.text(text))), TEXT_LENGTH),
        data: redactor.data(data),
      };
      for (const courier of this.couriers.values()) courier.add(notification);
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
        "see to that target, or correct `notify` in config.yaml and run `warden daemon restart`";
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

  private connect(target: "command" | "webhook", send: Send | undefined): void {
    if (!send) this.ledger[target] = [];
    const parts = {
      queue: this.ledger[target],
      timeoutMs: this.settings.timeout,
      onProgress: () => this.save(),
    };
    if (send) this.couriers.set(target, new Courier({ ...parts, send }));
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
