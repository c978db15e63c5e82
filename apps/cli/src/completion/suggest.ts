import { parseDuration } from "@warden/base";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { locate, optionsOf, type Place } from "./locate.ts";
import { NAMES, type Offer, type Question } from "./names.ts";
import { offerRuns } from "./runs.ts";

export interface Suggestion {
  /** The shell finds `files` and `directories` itself. A `substitute` does not begin with what was typed. */
  kind: "words" | "substitute" | "files" | "directories";
  offers: Offer[];
}

const PATIENCE_MS = 1000;

/** By the placeholder of an argument or of an option's value. */
const PATHS: Record<string, Suggestion["kind"]> = {
  file: "files",
  path: "files",
  dir: "directories",
  repo: "directories",
  "path-or-url": "directories",
};

/** What the last of the words after `warden` could become. */
export async function suggest(program: Command, context: Context, words: string[]): Promise<Suggestion> {
  const before = words.slice(0, -1);
  const typed = words.at(-1) ?? "";
  const place = locate(program, before);
  if (place.dataDir !== undefined) program.setOptionValue("dataDir", place.dataDir);
  const signal = AbortSignal.timeout(
    parseDuration(process.env.WARDEN_COMPLETION_TIMEOUT ?? "") ?? PATIENCE_MS,
  );
  const question = { context, place, typed, signal };
  if (place.option || place.isAfterDashes || !typed.startsWith("-")) return suggestValue(question);

  const [, flag, value = ""] = /^(--[^=]+)=(.*)$/s.exec(typed) ?? [];
  if (flag === undefined) return suggestFlag(question);
  const inFlag = locate(program, [...before, flag]);
  if (!inFlag.option) return { kind: "words", offers: [] };
  const { kind, offers } = await suggestValue({ ...question, place: inFlag, typed: value });
  return { kind, offers: offers.map((offer) => ({ ...offer, word: `${flag}=${offer.word}` })) };
}

async function suggestFlag(question: Question): Promise<Suggestion> {
  const { place, typed } = question;
  const flags = startingWith(typed, flagsOf(place));
  if (flags.length > 0 || !takesRun(place)) return { kind: "words", offers: flags };
  // A run's name that begins with a dash would be read as an option, so its id takes its place.
  const runs = await offerRuns(question).catch(() => []);
  return runs.length === 1 ? { kind: "substitute", offers: runs } : { kind: "words", offers: [] };
}

async function suggestValue(question: Question): Promise<Suggestion> {
  const { option, argument, isAfterDashes } = question.place;
  const placeholder = option ? /<(.+)>/.exec(option.flags)?.[1] : argument?.name();
  const kind = placeholder === "task" && isAfterDashes ? "files" : PATHS[placeholder ?? ""];
  if (kind) return { kind, offers: [] };
  // With no daemon, or none that answers, there is nothing to offer and nothing to say.
  return { kind: "words", offers: startingWith(question.typed, await valuesFor(question).catch(() => [])) };
}

async function valuesFor(question: Question): Promise<Offer[]> {
  const { place } = question;
  const { command, option, argument, operands, isHelp } = place;
  const taker = option ?? (isHelp ? undefined : argument);
  if (taker?.argChoices) return taker.argChoices.map((word) => ({ word, about: "" }));
  if (takesRun(place)) return offerRuns(question);
  if (taker) return NAMES[taker.name()]?.(question) ?? [];
  if (command.commands.length === 0) return isHelp || place.isAfterDashes ? [] : flagsOf(place);
  const help = command.createHelp();
  return (operands.length > 0 ? [] : help.visibleCommands(command)).map((each) => ({
    word: each.name(),
    about: help.subcommandDescription(each),
  }));
}

function takesRun({ option, argument, isHelp }: Place): boolean {
  return !option && !isHelp && /^runs?$/.test(argument?.name() ?? "");
}

function flagsOf({ command }: Place): Offer[] {
  return optionsOf(command).flatMap(({ long, description }) =>
    long ? { word: long, about: description } : [],
  );
}

function startingWith(typed: string, offers: Offer[]): Offer[] {
  return offers.filter(({ word }) => word.startsWith(typed));
}
