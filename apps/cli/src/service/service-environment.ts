import type { DataDir } from "@warden/base/data-dir";
import { loadStoreUrl } from "@warden/settings";
import { completeEnvironmentFile } from "./environment-file.ts";
import { pinnedPath } from "./service.ts";

/** systemd and launchd give a user's service these by themselves. `notify-send` needs those of the desktop. */
const FROM_THE_MANAGER =
  /^(HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LOCALE_ARCHIVE|LC_[A-Z]+|XDG_[A-Z]+_(HOME|DIRS?)|(WAYLAND_)?DISPLAY|DBUS_SESSION_BUS_ADDRESS)$/;

/** The environment of a daemon that this shell happens to start, which is much as a service's would be. */
export function serviceEnvironment(dataDir: DataDir): NodeJS.ProcessEnv {
  const occasion = { isInstall: false, hasPostgres: loadStoreUrl(dataDir) !== null };
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => FROM_THE_MANAGER.test(name))),
    PATH: pinnedPath(),
    ...completeEnvironmentFile(dataDir.serviceEnvironment, process.env, occasion).variables,
  };
}
