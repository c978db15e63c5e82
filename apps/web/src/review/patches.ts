import type { ChangedFile } from "@warden/protocol";

export interface FilePatch extends ChangedFile {
  /** Empty if the diff was cut short before it. */
  patch: string;
}

const SUBMODULE = /^Submodule (.+) [0-9a-f]+\.{2,3}[0-9a-f]+(?: \([a-z ]+\))?:?$/s;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/**
 * Gives each file its patch, by path. Git's list and its patches do not pair off: a file that became a link has two
 * patches, and a submodule has a line of its own and then a patch for each of its files, which the list lacks.
 */
export function patchesOf(files: ChangedFile[], patch: string): FilePatch[] {
  const byPath = new Map(files.map((file): [string, FilePatch] => [file.path, { ...file, patch: "" }]));
  const renamed = new Map(files.map(({ path, renamed_from }) => [renamed_from, path]));
  const inOrder = new Set<FilePatch>();
  for (const part of patch.split(/\n(?=diff --git |Submodule )/).filter(Boolean)) {
    const submodule = SUBMODULE.exec(firstLineOf(part))?.[1];
    const path = submodule === undefined ? pathOf(part) : (renamed.get(submodule) ?? submodule);
    const file = byPath.get(path) ?? { path, renamed_from: null, ...countLines(part), patch: "" };
    file.patch += part.endsWith("\n") ? part : `${part}\n`;
    byPath.set(path, file);
    inOrder.add(file);
  }
  return [...new Set([...inOrder, ...byPath.values()])];
}

function firstLineOf(part: string): string {
  return part.split("\n", 1)[0] ?? "";
}

/** Unless the file was renamed, its heading has the same path twice, which tells where one with spaces ends. */
function pathOf(part: string): string {
  const renamedTo = /\nrename to ([^\n]+)/.exec(part)?.[1];
  if (renamedTo !== undefined) return unquote(renamedTo);
  const both = firstLineOf(part).slice("diff --git ".length);
  return unquote(both.slice((both.length + 1) / 2)).slice("b/".length);
}

/** Git writes a path with a quote or a control character as C would. */
function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path
    .slice(1, -1)
    .replace(/\\(?:([0-7]{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
    );
}

function countLines(part: string): Pick<ChangedFile, "added" | "deleted"> {
  const hunks = part.slice(part.indexOf("\n@@"));
  return { added: hunks.split("\n+").length - 1, deleted: hunks.split("\n-").length - 1 };
}
