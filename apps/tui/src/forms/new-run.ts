import { homedir } from "node:os";
import { RUNTIMES, type RunSpecInput } from "@warden/protocol";
import { started } from "../keys/actions.ts";
import type { Dashboard } from "../model/dashboard.ts";
import type { FieldSpec, Values } from "../model/form.ts";
import { openForm } from "./open-form.ts";
import { filled, optionFields, optionsOf, taskOf } from "./options.ts";

const { agent, model, permissions, check, pr, maxUsd, timeout } = optionFields("default", ({ prompt = "" }) =>
  prompt.startsWith("!"),
);

const FIELDS: FieldSpec[] = [
  { name: "prompt", label: "Task", hint: "a prompt, or ! and a shell command" },
  { name: "name", label: "Name", hint: "optional" },
  { name: "project", label: "Project", hint: "optional" },
  {
    name: "repo",
    label: "Repository",
    hint: "where the dashboard was started, or a path or URL",
    isShown: ({ project = "" }) => project.trim() === "",
  },
  agent,
  model,
  permissions,
  { name: "runtime", label: "Runtime", hint: "default", suggestions: [...RUNTIMES], isChoice: true },
  check,
  pr,
  maxUsd,
  timeout,
  { name: "interactive", label: "Interactive", hint: "no", suggestions: ["yes"], isChoice: true },
];

export function newRun(dashboard: Dashboard): void {
  const { client, caller } = dashboard.link;
  openForm(dashboard, {
    title: "New run",
    fields: FIELDS,
    draft: "new run",
    submit: async (values) =>
      started(dashboard, await client.call("dispatch", { body: { ...specOf(values), caller: caller() } })),
  });
}

function specOf(values: Values): RunSpecInput {
  const { prompt = "" } = values;
  const { name, project, repo, runtime, interactive, agent } = filled(values);
  const isCommand = prompt.startsWith("!") || agent === "shell";
  return {
    ...(interactive && !isCommand ? { prompt } : taskOf(prompt, isCommand)),
    ...optionsOf(values),
    name,
    project,
    repo: repo?.replace(/^~(?=\/|$)/, homedir),
    runtime,
    interactive: interactive ? true : undefined,
  };
}
