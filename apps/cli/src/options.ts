import { allowedHostProblem, badInput, DURATION_HINT, dayOf, parseDuration } from "@warden/base";
import { InvalidArgumentError } from "commander";

export const JSON_FLAG = ["--json", "print only JSON"] as const;
export const HEAD_FLAG = ["--head <commit>", "refuse unless the branch is still at this commit"] as const;
export const RUN_ARGUMENT = ["<run>", "the run's name or id, or the start of its id"] as const;
export const RUNS_ARGUMENT = ["[runs...]", "the runs' names or ids, or the starts of their ids"] as const;

export interface JsonOption {
  json?: boolean;
}

export function count(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

export function dollars(text: string): number {
  const amount = /^\$?\d*\.?\d+(e-?\d+)?$/.test(text) ? Number(text.replace("$", "")) : 0;
  if (amount > 0) return amount;
  throw new InvalidArgumentError("Give an amount above zero, such as 2.50.");
}

/** In milliseconds. */
export function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms !== null) return ms;
  throw new InvalidArgumentError(`Give ${DURATION_HINT}.`);
}

/** The start of a UTC day, or a duration before now, in milliseconds since 1970. */
export function moment(text: string): number {
  const start = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : Number.NaN;
  // Date.parse takes 30 February for a day in March.
  if (!Number.isNaN(start) && dayOf(start) === text) return start;
  const ms = parseDuration(text);
  if (ms !== null) return Math.max(0, Date.now() - ms);
  throw new InvalidArgumentError("It must be a day such as 2030-01-31, or a duration such as 12h or 7d.");
}

/** An unset shell variable must not come to mean the default directory. */
export function directory(text: string): string {
  if (text !== "") return text;
  throw new InvalidArgumentError("Give a path.");
}

export function repeated(text: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), text];
}

export function allowedHosts(text: string, earlier: string[] | undefined): string[] {
  const problem = allowedHostProblem(text);
  if (problem === null) return repeated(text, earlier);
  throw new InvalidArgumentError(`It ${problem}.`);
}

/** For a filter that looks as if it could be repeated: the earlier value must not be dropped in silence. */
export function once(text: string, earlier: string | undefined): string {
  if (earlier === undefined) return text;
  throw new InvalidArgumentError("Give this option only once.");
}

/** For the commands that take either runs or a flag that picks them. */
export function requireOneChoice(
  command: string,
  references: string[],
  hasFlag: boolean,
  flags: string,
): void {
  if (references.length > 0 === hasFlag) {
    throw badInput(`${command} takes either some runs or ${flags}`, `see \`warden ${command} --help\``);
  }
}

/** The variables of a repeated `--env`. */
export function variablesFrom(assignments: string[]): Record<string, string> {
  return Object.fromEntries(assignments.map(splitAssignment));
}

function splitAssignment(assignment: string): [string, string] {
  const at = assignment.indexOf("=");
  // Not quoted in the message: what was typed may be the secret itself.
  if (at < 1) throw badInput("--env takes NAME=VALUE", "write it like `--env CI=1`");
  return [assignment.slice(0, at), assignment.slice(at + 1)];
}
