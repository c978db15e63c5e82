import type { DataDir } from "@warden/base/data-dir";
import { completedEnvironment } from "./environment-file.ts";
import { pinnedPath } from "./service.ts";

/** systemd and launchd give a user's service these by themselves. `notify-send` needs those of the desktop. */
const FROM_THE_MANAGER =
  /^(HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LC_[A-Z]+|XDG_[A-Z]+_(HOME|DIRS?)|(WAYLAND_)?DISPLAY|DBUS_SESSION_BUS_ADDRESS)$/;

/** The environment that the daemon would have if this shell installed it as a service. */
export function serviceEnvironment(dataDir: DataDir): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => FROM_THE_MANAGER.test(name))),
    PATH: pinnedPath(),
    ...completedEnvironment(dataDir.serviceEnvironment, process.env),
  };
}
