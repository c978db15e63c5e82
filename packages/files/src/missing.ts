import fs from "node:fs/promises";
import { errnoOf } from "@warden/base";

/** Any other failure still throws: a file that cannot be read is not a missing one. */
export async function unlessMissing<T>(operation: Promise<T>): Promise<T | null> {
  try {
    return await operation;
  } catch (error) {
    if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return null;
    throw error;
  }
}

export async function exists(file: string): Promise<boolean> {
  return (await unlessMissing(fs.lstat(file))) !== null;
}

export async function isDirectory(file: string): Promise<boolean> {
  return (await unlessMissing(fs.stat(file)))?.isDirectory() ?? false;
}

export async function entriesOf(dir: string): Promise<string[]> {
  return (await unlessMissing(fs.readdir(dir))) ?? [];
}

/** A file's text without its final newline, or null if there is no such file. */
export async function readText(file: string): Promise<string | null> {
  return (await unlessMissing(fs.readFile(file, "utf8")))?.replace(/\n$/, "") ?? null;
}
