/** A path's bytes, one to a character, since a file's name need not be UTF-8. */
export type RawPath = string;

export const raw = (text: string): RawPath => Buffer.from(text).toString("latin1");
export const textOf = (path: RawPath): string => bytesOf(path).toString();
export const bytesOf = (path: RawPath): Buffer => Buffer.from(path, "latin1");

/** What `fs` takes for a file below `root`. */
export const fileIn = (root: string, file: RawPath): Buffer => bytesOf(`${raw(root)}/${file}`);

/** Joins relative paths, of which any may be empty. */
export const below = (...parts: string[]): string => parts.filter(Boolean).join("/");

/** The folders that lead to a relative path, the outermost first. */
export function parentsOf(file: string): string[] {
  const parents: string[] = [];
  for (let at = file.indexOf("/"); at !== -1; at = file.indexOf("/", at + 1)) parents.push(file.slice(0, at));
  return parents;
}

/** Tests whether a relative path is one of `paths`, or lies below one. */
export function coveredBy(paths: Iterable<string>): (file: string) => boolean {
  const all = new Set(paths);
  return (file) => all.size > 0 && (all.has(file) || parentsOf(file).some((parent) => all.has(parent)));
}
