import path from "node:path";
import { abridge, countOf, plainLine } from "@warden/base";
import type { FileChange } from "@warden/git";
import type { RunRecord } from "../runs/record.ts";

export interface TitleSources {
  /** The subjects of the commits that the work itself made, oldest first. */
  subjects: string[];
  summary: string | null;
  prompt: string | null;
  files: FileChange[];
}

const MAX_LENGTH = 72;
const MAX_FILES_NAMED = 3;

/** Each verb as a report has it, and as a commit's subject does. */
const VERBS = new Map(
  [
    ...[
      "add",
      "allow",
      "avoid",
      "bump",
      "clean",
      "convert",
      "correct",
      "document",
      "extend",
      "extract",
      "fix",
    ],
    ...["implement", "prevent", "refactor", "revert", "support", "switch"],
  ]
    .map((verb) => [`${verb}ed`, verb])
    .concat(
      [
        ...[
          "cache",
          "change",
          "create",
          "delete",
          "disable",
          "enable",
          "handle",
          "improve",
          "introduce",
          "migrate",
        ],
        ...["move", "remove", "rename", "replace", "resolve", "restore", "update", "upgrade"],
      ].map((verb) => [`${verb}d`, verb]),
      Object.entries({ wrote: "write", written: "write", rewrote: "rewrite", made: "make", split: "split" }),
      Object.entries({ dropped: "drop", simplified: "simplify", built: "build" }),
    ) as [string, string][],
);
const PLACEHOLDER =
  /^(wip|draft|work|tmp|temp|fix(up|es)?|updates?|changes?|commit|save|test|checkpoint|merge\b.*|(fixup|squash)!.*|\W*.?\W*)$/i;

/** Says what some work does, in its maker's own words where they fit. Null if there is nothing to go by. */
export function suggestTitle({ subjects, summary, prompt, files }: TitleSources): string | null {
  const telling = subjects.filter((subject) => !PLACEHOLDER.test(subject.trim()));
  const [first] = telling;
  const title =
    (telling.length === 1 ? first : undefined) ??
    fromSummary(summary) ??
    first ??
    fromPrompt(prompt) ??
    fromFiles(files);
  return title ? asTitle(title) : null;
}

/** What in a subject or a title would close another issue, mention someone, skip CI or make a draft. */
const ORDER_TO_FORGE =
  /[#!]\d|\bGH-\d|\/(issues|pulls?)\/\d|(?<!\w)@\w|\[[^\]]*\b(ci|skip)\b[^\]]*\]|^\W*wip\b/i;

/** The words of a run's task that a title may be made from. An issue's prompt is warden's own, so its title stands for it. */
export function taskWordsOf({
  issue,
  continued_from,
  prompt,
}: Pick<RunRecord, "issue" | "continued_from" | "prompt">): string | null {
  return issue && continued_from === null && !ORDER_TO_FORGE.test(issue.title) ? issue.title : prompt;
}

/** One line that fits a subject, cut between words. */
export function asTitle(text: string): string {
  const line = plainLine(text).trim();
  if (line.length <= MAX_LENGTH) return line;
  return abridge(line, MAX_LENGTH).replace(/(?<=.{40})[\s,;:]+\S*…$/, "…");
}

/** "I've added a retry to the uploader." becomes "Add a retry to the uploader". "All done" says nothing. */
function fromSummary(summary: string | null): string | undefined {
  for (const sentence of sentencesOf(summary).slice(0, 3)) {
    const [, word = "", rest] =
      /^(?:I(?:['’]ve| have)? )?(?:(?:now|successfully) )?(\w+) (\S+ .+)$/i.exec(sentence) ?? [];
    const verb = VERBS.get(word.toLowerCase());
    // A second verb would be left in the past tense.
    const [clause = ""] = rest?.split(/,? and (?=\w+ed\b)|;| [-–—] /) ?? [];
    if (verb && !/^(no|nothing)\b/i.test(clause)) return capitalised(`${verb} ${clause}`);
  }
  return undefined;
}

function fromPrompt(prompt: string | null): string | undefined {
  const [first] = sentencesOf(prompt);
  return first && capitalised(first.replace(/^((please|can you|could you)\b,?\s+)+/i, ""));
}

function fromFiles(files: FileChange[]): string | undefined {
  if (files.length === 0) return undefined;
  const isAll = (status: string): boolean => files.every((file) => file.status === status);
  const verb = isAll("A") ? "Add" : isAll("D") ? "Remove" : "Update";
  const names = files.map((file) => (files.length === 1 ? file.path : path.basename(file.path)));
  const named =
    names.length > MAX_FILES_NAMED ? [...names.slice(0, 2), countOf(names.length - 2, "other file")] : names;
  return `${verb} ${new Intl.ListFormat("en-GB").format(named)}`;
}

function sentencesOf(text: string | null): string[] {
  return (text ?? "")
    .slice(0, 2000)
    .split(/(?<=[.!?])\s+(?=[A-Z])|\n/)
    .map((each) => each.replace(/^[\s#>*-]+|\*\*/g, "").replace(/[\s.:!?]+$/, ""))
    .filter(Boolean);
}

function capitalised(text: string): string {
  return text.replace(/^[a-z]+(?= |$)/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}
