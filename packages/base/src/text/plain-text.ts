// biome-ignore-start lint/suspicious/noControlCharactersInRegex: finding control characters is the point
const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])/g;
// Besides C0 and C1, the marks that reorder text, with which one command can be made to look like another.
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: finding control characters is the point

/** Text that a terminal will show and not obey. Newlines and tabs stay. */
export function plainText(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, "").replace(CONTROL, "");
}

export function plainLine(text: string): string {
  return plainText(text.replaceAll("\r", "\n"))
    .replace(/\s+/g, (gap) => (/[\n\t]/.test(gap) ? " " : gap))
    .trim();
}

/** For text that someone decides on: nothing is dropped, and each control character is spelled out. */
export function visibleText(text: string): string {
  return text.replace(CONTROL, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The first `limit` characters, with an ellipsis if there were more. */
export function abridge(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** For a command that is shown to be copied: quoted only where it must be. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
