import { badInput, parseDuration } from "@warden/base";
import { PERMISSION_MODES, type PermissionMode, type RunSpecInput } from "@warden/protocol";
import type { FieldSpec, Values } from "../model/form.ts";

/** The options that a new run and a follow-up share. */
type Options = Pick<
  RunSpecInput,
  "agent" | "model" | "permissions" | "check" | "pr" | "watch" | "max_usd" | "timeout"
>;

/** `usual` says what an empty field stands for. The fields for an agent are left out while the task is a command. */
export function optionFields(usual: string, isCommand: (values: Values) => boolean) {
  const isShown = (values: Values): boolean => !isCommand(values);
  return {
    agent: { name: "agent", label: "Agent", hint: usual, isShown },
    model: { name: "model", label: "Model", hint: usual, isShown },
    permissions: {
      name: "permissions",
      label: "Permissions",
      hint: usual,
      suggestions: [...PERMISSION_MODES],
      isChoice: true,
      isShown,
    },
    check: { name: "check", label: "Check", hint: `${usual}, or a command that must pass` },
    pr: {
      name: "pr",
      label: "Pull request",
      hint: usual,
      suggestions: ["open", "watch", "none"],
      isChoice: true,
    },
    maxUsd: { name: "max_usd", label: "Max USD", hint: usual, isShown },
    timeout: { name: "timeout", label: "Timeout", hint: `${usual}, or a time such as 30m` },
  } satisfies Record<string, FieldSpec>;
}

export function optionsOf(values: Values): Options {
  const { agent, model, permissions, check, pr, max_usd, timeout } = filled(values);
  return {
    agent,
    model,
    permissions: permissions as PermissionMode | undefined,
    check,
    pr: pr === undefined ? undefined : pr !== "none",
    watch: pr === "watch" || undefined,
    max_usd: max_usd === undefined ? undefined : dollars(max_usd),
    timeout: timeout && duration(timeout),
  };
}

/** Without the space around them, and without those that are empty. */
export function filled(values: Values): Values {
  return Object.fromEntries(Object.entries(values).map(([name, text]) => [name, text?.trim() || undefined]));
}

/** A text that begins with `!` is for the shell. */
export function taskOf(
  text: string,
  isCommand = text.startsWith("!"),
): { prompt: string } | { command: string[] } {
  const task = isCommand ? text.replace(/^!\s*/, "") : text;
  if (task.trim() === "")
    throw badInput(
      "there is nothing to run",
      isCommand ? "type a command" : "type a prompt, or ! and a command",
    );
  return isCommand ? { command: ["sh", "-c", task] } : { prompt: task };
}

function dollars(text: string): number {
  const amount = Number(text.replace(/^\$/, ""));
  if (amount > 0 && Number.isFinite(amount)) return amount;
  throw badInput(`"${text}" is no amount of dollars`, "give Max USD a number such as 2.50");
}

function duration(text: string): string {
  if (/^[\d.]+$/.test(text))
    throw badInput(`the Timeout ${text} has no unit`, `write ${text}s, ${text}m or ${text}h`);
  if (parseDuration(text)) return text;
  throw badInput(`"${text}" is no length of time`, "give Timeout one such as 30m or 1h30m");
}
