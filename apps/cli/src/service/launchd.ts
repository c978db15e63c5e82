import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CHECK_INTERVAL_S, control, type Manager, type ServiceFile, type ServicePlan } from "./manager.ts";

type Value = string | number | boolean | Value[] | { [key: string]: Value };

const NEXT_STEP =
  "run this while you are logged in to the Mac's desktop; else `warden daemon start` runs the daemon in the background";
// launchd has no environment file, and a plist is no place for keys.
const WITH_ENVIRONMENT = 'set -a; [ ! -e "$0" ] || . "$0"; exec "$@"';
const UNLOAD_POLLS = 150;

export const launchd: Manager = {
  name: "launchd",
  files: (plan) => [
    agent(plan, "daemon", {
      RunAtLoad: true,
      KeepAlive: { SuccessfulExit: false },
      AbandonProcessGroup: true,
      // Or else macOS throttles every run as background work.
      ProcessType: "Interactive",
    }),
    agent(plan, "doctor", { StartInterval: CHECK_INTERVAL_S }),
  ],
  enable: (plan) => load(plan, "doctor"),
  start: (plan) => load(plan, "daemon"),
  async daemonState(plan) {
    const status = await launchctl("print", targetOf(plan, "daemon"));
    if (/^\s*pid = \d+$/m.test(status)) return "alive";
    return /^\s*last exit code = \d+/m.test(status) ? "gone" : "unknown";
  },
  async disable(plan, removeFiles) {
    await unload(plan, "doctor");
    await unload(plan, "daemon");
    removeFiles();
  },
  logHint: () => "warden daemon",
  advice: [],
};

type Job = "daemon" | "doctor";

const labelOf = ({ name }: ServicePlan, job: Job): string => `local.${name}.${job}`;
const domain = (): string => `gui/${process.getuid?.()}`;
const targetOf = (plan: ServicePlan, job: Job): string => `${domain()}/${labelOf(plan, job)}`;
const fileOf = (plan: ServicePlan, job: Job): string =>
  path.join(os.homedir(), "Library", "LaunchAgents", `${labelOf(plan, job)}.plist`);
const launchctl = (...args: string[]): Promise<string> => control("launchctl", args, NEXT_STEP);

async function load(plan: ServicePlan, job: Job): Promise<void> {
  await unload(plan, job);
  await launchctl("bootstrap", domain(), fileOf(plan, job));
}

/** `bootout` fails for a job that is not loaded, and returns before one that is has gone. */
async function unload(plan: ServicePlan, job: Job): Promise<void> {
  const target = targetOf(plan, job);
  await launchctl("bootout", target).catch(() => {});
  for (let polls = 0; polls < UNLOAD_POLLS && (await launchctl("print", target).catch(() => "")); polls++)
    await sleep(100);
}

function agent(plan: ServicePlan, job: Job, keys: Record<string, Value>): ServiceFile {
  const plist = {
    Label: labelOf(plan, job),
    ProgramArguments: ["/bin/sh", "-c", WITH_ENVIRONMENT, plan.environmentFile, ...plan[job]],
    EnvironmentVariables: { PATH: plan.path },
    ...keys,
  };
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<!-- ${plan.stamp} -->`,
    '<plist version="1.0">',
    ...toXml(plist),
    "</plist>",
  ];
  return { path: fileOf(plan, job), content: `${lines.join("\n")}\n` };
}

function toXml(value: Value): string[] {
  if (typeof value === "boolean") return [`<${value}/>`];
  if (typeof value === "number") return [`<integer>${value}</integer>`];
  if (typeof value === "string")
    return [
      `<string>${value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</string>`,
    ];
  const [tag, inner] = Array.isArray(value)
    ? ["array", value.flatMap(toXml)]
    : ["dict", Object.entries(value).flatMap(([key, each]) => [`<key>${key}</key>`, ...toXml(each)])];
  return [`<${tag}>`, ...inner.map((line) => `  ${line}`), `</${tag}>`];
}
