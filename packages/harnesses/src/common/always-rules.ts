import { badInput, coversHost, formatHostRule, parseHostRule } from "@warden/base";
import { NETWORK_TOOL, type Question } from "@warden/protocol";
import type { ToolCall } from "../harness.ts";
import { asFields, asText } from "./fields.ts";

const SHELL = "Bash";
const RULE = /^([^\s()]+)(?:\((.+)\))?$/s;
const PREFIX = /^(.+)[: ]\*$/s;
/** Words and quoted text, with nothing that a shell would run, redirect or put a value in place of. */
const ONE_COMMAND = /^(?:[\w@%+=:,./ -]|'[^'\\]*'|"[^"$`\\!]*")+$/;
/** Whatever their arguments, these test or build the project. Other commands differ too much by theirs. */
const PROJECT_TASK =
  /^(?:(?:npm|pnpm|yarn|bun) (?:test|run \w[\w:-]*)|cargo (?:test|build|check|clippy)|go (?:test|build|vet)|pytest)(?= |$)/;

/**
 * Whether a rule that was given with an approval allows the call. A rule is `TOOL` or `TOOL(WHAT)`, where `Bash` stands
 * for the shell of any harness. A prefix covers one command, and never a list, a pipe or a substitution.
 */
export function covers(rule: string, call: ToolCall): boolean {
  const [, tool, what] = RULE.exec(rule) ?? [];
  if (!takesRules(call) || tool !== toolOf(call)) return false;
  if (what === undefined) return true;
  if (call.command !== undefined) {
    const prefix = PREFIX.exec(what)?.[1];
    if (prefix === undefined) return what === call.command;
    return ONE_COMMAND.test(call.command) && `${call.command} `.startsWith(`${prefix} `);
  }
  if (tool !== NETWORK_TOOL) return what === call.text || what === domainOf(call);
  const [allowed, wanted] = [parseHostRule(what), parseHostRule(hostOf(call))];
  return allowed !== null && wanted !== null && coversHost(allowed, wanted);
}

/** A narrow rule that covers the call. Null if there is none, and undefined if the call takes no rule at all. */
export function narrowRule(call: ToolCall): string | null | undefined {
  if (!takesRules(call)) return undefined;
  const { tool, command, text } = call;
  if (tool === NETWORK_TOOL) return `${tool}(${hostOf(call)})`;
  if (tool.startsWith("mcp__")) return tool;
  const task = command !== undefined && ONE_COMMAND.test(command) && PROJECT_TASK.exec(command)?.[0];
  if (task) return `${SHELL}(${task}:*)`;
  // As a rule, `rm *` would be read as a prefix.
  if (command !== undefined && PREFIX.test(command)) return null;
  const rule = `${toolOf(call)}(${command ?? domainOf(call) ?? text})`;
  return covers(rule, call) ? rule : null;
}

/** Checks a rule that a user gave in answer to a question, and returns it as it is stored. */
export function readRule(given: string, { tool: asking, rule: offered }: Question): string {
  const rule = given.trim();
  const [, tool, what] = RULE.exec(rule) ?? [];
  const refuse = (why: string, example: string): Error =>
    badInput(`the rule ${JSON.stringify(given)} ${why}`, `give one such as '${example}'`);
  if (asking === NETWORK_TOOL) {
    const host = parseHostRule(tool === NETWORK_TOOL ? (what ?? "") : rule);
    if (!host) throw refuse("names no host", "*.example.com");
    return `${NETWORK_TOOL}(${formatHostRule(host)})`;
  }
  const example = offered ?? "Bash(npm test:*)";
  if (tool === undefined) throw refuse("is not TOOL or TOOL(WHAT)", example);
  const fitting = offered ? [RULE.exec(offered)?.[1]] : [asking, SHELL];
  if (!fitting.includes(tool)) throw refuse("is not for the tool that is asked about", example);
  const pattern = tool === SHELL ? (PREFIX.exec(what ?? "")?.[1] ?? what) : what;
  if (rule !== offered && pattern?.includes("*"))
    throw refuse("has a wildcard, which only the end of a Bash rule may have", example);
  return rule;
}

function takesRules({ questions, needsPerson }: ToolCall): boolean {
  return !questions && !needsPerson;
}

function toolOf({ tool, command }: ToolCall): string {
  return command === undefined ? tool : SHELL;
}

function hostOf({ input }: ToolCall): string {
  return asText(asFields(input).host) ?? "";
}

function domainOf({ tool, text }: ToolCall): string | null {
  return tool === "WebFetch" && URL.canParse(text) ? `domain:${new URL(text).hostname}` : null;
}
