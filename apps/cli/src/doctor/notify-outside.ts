import type { DataDir } from "@warden/base/data-dir";
import { checkChanges, Notifier, readLedger } from "@warden/notify";
import type { HealthCheck } from "@warden/protocol";
import { defaultSettings, loadNotifySettings, type NotifySettings } from "@warden/settings";
import { printWarning } from "../terminal/print.ts";

/** Tells of the failures that the daemon has not, above all its own death. What a target refuses waits for the next call. */
export async function notifyFromOutside(dataDir: DataDir, checks: HealthCheck[]): Promise<void> {
  const notifier = new Notifier(dataDir.doctorLedger, settingsOf(dataDir), process.env);
  if (!notifier.isOn)
    return printWarning(`no one is notified: ${dataDir.config} gives no notify.command or notify.webhooks`);

  const own = notifier.told.failingChecks;
  const daemons = readLedger(dataDir.notifyLedger).told.failingChecks;
  const untold = checks.filter(({ name }) => own.includes(name) || !daemons.includes(name));
  const isUnsure = checks.some(({ name, status }) => name === "daemon" && status === "fail");
  const { notifications, failingChecks } = checkChanges(untold, own, isUnsure);
  notifier.tell(notifications, { failingChecks });
  await notifier.flush();
  const { status, detail } = notifier.check();
  if (status !== "ok") printWarning(`notify: ${detail}`);
}

/** A config.yaml that cannot be read keeps the daemon from starting, so the targets last in use are told. */
function settingsOf(dataDir: DataDir): NotifySettings {
  try {
    return loadNotifySettings(dataDir);
  } catch {
    const known = readLedger(dataDir.notifyLedger).settings ?? readLedger(dataDir.doctorLedger).settings;
    return known ?? defaultSettings().notify;
  }
}
