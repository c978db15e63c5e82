import { badInput, closestHint } from "@warden/base";
import { findContexts, trimLines } from "./find-contexts.ts";
import { findSections, type Section } from "./find-sections.ts";

export interface Task {
  /** Counts from 1. */
  line: number;
  name: string | undefined;
  /** Its own text, and then the text that the file has for its section and for every task. */
  prompt: string;
  after: string[];
}

interface Named extends Section {
  name: string | undefined;
}

/** Gives the name as its holder spells it, or null for a task that is done, or undefined if nothing has the name. */
type Lookup = (reference: string) => string | null | undefined;

const WORD = "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_./-]{0,99}";
const ONE_WORD = new RegExp(`^${WORD}$`, "u");
/** As in `api: `, `**api**: ` or `**api:** `. */
const NAME = new RegExp(`^(\\*{0,2}|_{1,2}|\`)(${WORD})(?:\\1:|:\\1)(?:\\s+|$)`, "u");
/** A span of code is matched too, so that a clause inside one is passed over. */
const CLAUSE = /(?<!`)(`{1,3})[^`].{0,1000}?\1|\s?([*_]{0,2})\(\s{0,9}after[:\s]([^()]{1,10000})\)\2/gi;
const FRONT_MATTER = /^---[ \t]*\n[\w-]+:.*\n(?:.*\n)*?---[ \t]*$/my;
const EXAMPLE = "write each task as `- [ ] name: what to do`";

/** The open tasks of a Markdown file. An `(after …)` may name another task, or one of the `outside` runs. */
export function readTasks(text: string, outside: string[] = []): Task[] {
  const lines = linesOf(text);
  const sections = findSections(lines).map(withName);
  const open = sections.filter(({ isDone }) => !isDone);
  const [first] = open;
  if (!first) {
    const what = sections.length === 0 ? "there is no task in it" : "each task in it is checked as done";
    throw badInput(`line ${(sections[0]?.start ?? 0) + 1}: ${what}`, EXAMPLE);
  }
  const lookUp = createLookup(sections, outside);
  const contextOf = findContexts(lines, sections);

  return open.map((section) => {
    const { name } = section;
    const line = section.start + 1;
    const { own, references } = takeClauses(section, lookUp);
    const after = references.flatMap((reference) => {
      const found = lookUp(reference);
      if (found !== undefined) return found ?? [];
      const hint = closestHint(
        reference,
        sections.flatMap((each) => each.name ?? []),
      );
      throw badInput(
        `line ${line}: no task is named ${JSON.stringify(reference)}${hint}`,
        "name a task by beginning it with `name: `, or reword what is not meant as a dependency",
      );
    });
    // A heading of one word is the name, and with nothing under it, it is the task too.
    const task = own || (section.isHeading ? name : undefined);
    if (!task) throw badInput(`line ${line}: this task says nothing`, `${EXAMPLE}, or take it out`);
    return { line, name, prompt: [task, ...contextOf(section)].join("\n\n"), after: [...new Set(after)] };
  });
}

/** Front matter would read as a heading. It is blanked, so that the lines keep their numbers. */
function linesOf(text: string): string[] {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/^\uFEFF/gm, "")
    .replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, ""))
    .split("\n");
}

function withName(section: Section): Named {
  const { title, isHeading } = section;
  const [prefix = "", , name] = NAME.exec(title) ?? [];
  if (name !== undefined) return { ...section, name, title: title.slice(prefix.length) };
  const [word = ""] = title.split(/\s\(after\b/i, 1);
  const isName = (isHeading || section.isDone) && ONE_WORD.test(word.trim());
  return isName
    ? { ...section, name: word.trim(), title: title.slice(word.length) }
    : { ...section, name: undefined };
}

function createLookup(sections: Named[], outside: string[]): Lookup {
  const known = new Map<string, string | null>(outside.map((name) => [keyOf(name), name]));
  for (const { name, isDone } of sections) if (name && isDone) known.set(keyOf(name), null);
  const lines = new Map<string, number>();
  for (const { name, isDone, start } of sections) {
    if (!name || isDone) continue;
    const earlier = lines.get(keyOf(name));
    if (earlier !== undefined) {
      throw badInput(
        `line ${start + 1}: the task on line ${earlier} is named ${JSON.stringify(name)} too`,
        "a first word with a colon is a task's name, so give each another one, or none",
      );
    }
    lines.set(keyOf(name), start + 1);
    known.set(keyOf(name), name);
  }
  return (reference) => known.get(keyOf(reference));
}

function keyOf(name: string): string {
  return name.normalize().toLowerCase();
}

function takeClauses(section: Section, lookUp: Lookup): { own: string; references: string[] } {
  const { start, title, body, prose } = section;
  const lines = [title, ...body];
  const references: string[] = [];
  for (const range of prose) {
    for (let at = range.start - start; at < range.end - start; at++) {
      const line = lines[at] ?? "";
      const end = line.trimEnd().replace(/\.$/, "").length;
      const rest = line.replace(CLAUSE, (clause: string, _code, _marks, list: string | undefined, offset) => {
        const isLast = offset + clause.length >= end;
        const names = list === undefined ? [] : namesIn(list, isLast, lookUp);
        references.push(...names);
        return names.length > 0 ? "" : clause;
      });
      lines[at] = rest === line || at > 0 ? rest : rest.trim();
    }
  }
  return { own: trimLines(lines.join("\n")), references };
}

/**
 * None if the brackets hold ordinary prose, as in "(after the release)". Single words at the end of a line count even
 * where nothing has those names, so that a slip is refused and does not let the task start early.
 */
function namesIn(list: string, isLast: boolean, lookUp: Lookup): string[] {
  const isKnown = (name: string): boolean => lookUp(name) !== undefined;
  const parts = list
    .replace(/[`*"'“”‘’]/g, "")
    .split(/[,;&+]|\sand\s/i)
    .map((part) => part.trim())
    .filter(Boolean)
    .flatMap((part) => (!isKnown(part) && part.split(/\s+/).every(isKnown) ? part.split(/\s+/) : part));
  return parts.some(isKnown) || (isLast && parts.every((part) => !/\s/.test(part))) ? parts : [];
}
