import { abridge, plainLine } from "@warden/base";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import type { Offer } from "./names.ts";
import { quoteForBash } from "./quote-for-bash.ts";
import type { Shell } from "./scripts.ts";
import { splitLine } from "./split-line.ts";
import { type Suggestion, suggest } from "./suggest.ts";

interface Request {
  shell: Shell;
  line: string;
  replacing: string;
}

const ABOUT_WIDTH = 70;
const WORD_WIDTH = 30;

/** For a shell's script: the kind of suggestion, then the offers in that shell's form. A NUL ends each. */
export async function answer(program: Command, context: Context, request: Request): Promise<string> {
  const { words } = splitLine(request.line, request.shell, process.env);
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  const suggestion = await suggest(program, context, words.slice(start + 1));
  const items = { bash: forBash, zsh: forZsh, fish: forFish }[request.shell](suggestion, request);
  return [suggestion.kind, ...items].map((item) => `${item}\0`).join("");
}

/** Bash replaces only what follows the word's last `:`, `=` or open quote. */
function forBash({ kind, offers }: Suggestion, { line, replacing }: Request): string[] {
  const { words, quote } = splitLine(line.slice(0, line.length - replacing.length), "bash", process.env);
  const kept = words.at(-1) ?? "";
  if (kind === "substitute" && kept !== "") return [];
  return offers.map(({ word }) => quoteForBash(word.slice(kept.length), quote));
}

/** Each word, and then its line in the list. */
function forZsh({ offers }: Suggestion): string[] {
  const width = Math.min(WORD_WIDTH, Math.max(...offers.map(({ word }) => word.length)));
  return offers.flatMap((offer) => {
    const shown = plainLine(offer.word);
    return [offer.word, offer.about ? `${shown.padEnd(width)}  -- ${aboutOf(offer)}` : shown];
  });
}

/** To fish a tab begins the description, so no word can hold one. */
function forFish({ offers }: Suggestion): string[] {
  return offers.flatMap((offer) => {
    const word = offer.word.includes("\t") ? offer.id : offer.word;
    return word === undefined ? [] : `${word}\t${aboutOf(offer)}`;
  });
}

function aboutOf({ about }: Offer): string {
  return abridge(plainLine(about), ABOUT_WIDTH);
}
