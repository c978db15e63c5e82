import { homedir } from "node:os";
import { badInput } from "@warden/base";
import type { RunSpecInput } from "@warden/protocol";
import type { Dashboard } from "../model/dashboard.ts";
import { newForm } from "../model/form.ts";
import { inShell, started } from "./actions.ts";

const FIELDS = [
  { label: "Task", hint: "a prompt, or ! and a shell command" },
  { label: "Name", hint: "optional" },
  { label: "Agent", hint: "claude, or another from `warden agent ls`" },
  { label: "Project", hint: "optional" },
  { label: "Repository", hint: "where the dashboard was started, or a path or URL" },
  { label: "Max USD", hint: "optional" },
  { label: "Interactive", hint: "no; Space gives it a terminal to attach to", isSwitch: true },
];

export function newRun(dashboard: Dashboard): void {
  const { client, caller } = dashboard.link;
  const form = newForm("New run", FIELDS, async (values) =>
    started(dashboard, await client.call("dispatch", { body: { ...specOf(values), caller: caller() } })),
  );
  dashboard.set({ mode: { kind: "form", form } });
}

function specOf([task = "", ...options]: string[]): RunSpecInput {
  const [name, agent, project, repo, cap, interactive] = options.map((option) => option.trim() || undefined);
  const isCommand = task.startsWith("!") || agent === "shell";
  const text = isCommand ? task.replace(/^!\s*/, "") : task;
  if (text.trim() === "" && (isCommand || !interactive)) {
    throw badInput("there is nothing to run", "type a prompt, or ! and a command");
  }
  return {
    ...(isCommand ? inShell(text) : { prompt: text }),
    name,
    agent,
    project,
    repo: repo?.replace(/^~(?=\/|$)/, homedir),
    max_usd: cap === undefined ? undefined : dollars(cap),
    interactive: interactive ? true : undefined,
  };
}

function dollars(text: string): number {
  const amount = Number(text.replace(/^\$/, ""));
  if (amount > 0 && Number.isFinite(amount)) return amount;
  throw badInput(`"${text}" is no amount of dollars`, "give Max USD a number such as 2.50");
}
