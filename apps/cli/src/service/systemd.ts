import os from "node:os";
import path from "node:path";
import { CHECK_INTERVAL_S, control, type Manager, type ServicePlan } from "./manager.ts";

const NEXT_STEP =
  "run this in a login session of a machine with systemd; without one, `warden daemon start` runs the daemon in the background";

export const systemd: Manager = {
  name: "systemd",
  files(plan) {
    const { XDG_CONFIG_HOME = "" } = process.env;
    const config = path.isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : path.join(os.homedir(), ".config");
    const unit = (suffix: string, content: string) => ({
      path: path.join(config, "systemd", "user", plan.name + suffix),
      content: `# ${plan.stamp}\n${content}`,
    });
    return [
      unit(".service", daemonUnit(plan)),
      unit("-doctor.service", doctorUnit(plan)),
      unit("-doctor.timer", TIMER),
    ];
  },
  async enable({ name }) {
    await systemctl("daemon-reload");
    await systemctl("enable", `${name}.service`, `${name}-doctor.timer`);
    await systemctl("restart", `${name}-doctor.timer`);
  },
  async start({ name }) {
    await systemctl("restart", `${name}.service`);
  },
  async daemonState({ name }) {
    const pid = (await systemctl("show", "--property=MainPID", "--value", `${name}.service`)).trim();
    if (!/^\d+$/.test(pid)) return "unknown";
    return pid === "0" ? "gone" : "alive";
  },
  async disable({ name }, removeFiles) {
    try {
      await systemctl("disable", "--now", `${name}-doctor.timer`, `${name}.service`);
    } finally {
      removeFiles();
    }
    await systemctl("daemon-reload");
    // A unit that has failed stays listed though its file is gone. For any other, this command fails.
    for (const unit of [name, `${name}-doctor`])
      await systemctl("reset-failed", `${unit}.service`).catch(() => {});
  },
  logHint: ({ name }) => `journalctl --user -u ${name}`,
  advice: ["to keep it and your runs going after you log out, run `loginctl enable-linger`"],
};

function systemctl(...args: string[]): Promise<string> {
  return control("systemctl", ["--user", ...args], NEXT_STEP);
}

function daemonUnit(plan: ServicePlan): string {
  return `[Unit]
Description=warden daemon
StartLimitIntervalSec=0

[Service]
Type=exec
${execution(plan, plan.daemon)}
# tmux and the runs are in this unit's control group, and must outlive the daemon.
KillMode=process
OOMPolicy=continue
TasksMax=infinity
Restart=on-failure
RestartSec=3
# Bad settings and wrong permissions do not mend by themselves.
RestartPreventExitStatus=2 4

[Install]
WantedBy=default.target
`;
}

function doctorUnit(plan: ServicePlan): string {
  return `[Unit]
Description=warden's health, seen from outside the daemon

[Service]
Type=oneshot
${execution(plan, plan.doctor)}
TimeoutStartSec=${CHECK_INTERVAL_S}
`;
}

const TIMER = `[Unit]
Description=Check warden's health at intervals

[Timer]
OnActiveSec=60
OnUnitInactiveSec=${CHECK_INTERVAL_S}

[Install]
WantedBy=timers.target
`;

// Each setting has its own rules: % is special in all, $ only in a command's arguments, and the file's name is a glob.
function execution(
  { path: searchPath, environmentFile }: ServicePlan,
  [program = "", ...args]: string[],
): string {
  const command = [program, ...args.map((arg) => arg.replaceAll("$", () => "$$"))].map(quote).join(" ");
  return [
    `Environment=${quote(`PATH=${searchPath}`)}`,
    `EnvironmentFile=-${environmentFile.replace(/[*?[\]\\]/g, "\\$&").replaceAll("%", "%%")}`,
    `ExecStart=${command}`,
  ].join("\n");
}

function quote(word: string): string {
  return `"${word.replace(/["\\]/g, "\\$&").replaceAll("%", "%%")}"`;
}
