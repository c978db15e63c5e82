import { isDeepStrictEqual } from "node:util";
import { badInput } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { type Notifier, tryTargets } from "@warden/notify";
import { loadNotifySettings } from "@warden/settings";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import type { Handlers } from "../http/handler.ts";

interface NotifyParts {
  dataDir: DataDir;
  self: DaemonUser;
  notifier: Notifier;
  cockpitUrl: string;
}

export function notifyHandlers({
  dataDir,
  self,
  notifier,
  cockpitUrl: url,
}: NotifyParts): Handlers<"testNotify"> {
  return {
    // The file is read afresh, so that a target can be got right without a restart for each try.
    async testNotify() {
      const settings = loadNotifySettings(dataDir);
      const targets = await tryTargets(settings, self.env, url);
      if (targets.length === 0)
        throw badInput("no one is notified", `set notify.command or notify.webhooks in ${dataDir.config}`);
      return { targets, url, needs_restart: !isDeepStrictEqual(settings, notifier.settings) };
    },
  };
}
