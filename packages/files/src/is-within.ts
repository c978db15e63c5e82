import path from "node:path";

/** Whether `file` is `folder` or lies below it, going by the two paths alone. */
export function isWithin(folder: string, file: string): boolean {
  return path.relative(folder, file).split(path.sep)[0] !== "..";
}
