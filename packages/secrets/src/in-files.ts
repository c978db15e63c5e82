import { readFileSync, type Stats, statSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { isDependencyFolder, textOf, walkFolders } from "@warden/files";
import { fieldsOfJson, secretsInText, secretValues } from "./recognise.ts";
import { distinct, type Secret } from "./secret.ts";

// A longer file is usually data, and a copied folder may hold any number of them.
const LONG_FILE_BYTES = 256 * 1024;
// A harness's settings gain a rule with each approval, so long files that are named are searched, up to this much in all.
const MAX_BYTES_OF_LONG_FILES = 4 * 1024 * 1024;
// A long file with more is a table whose column is named like a secret, and each of its rows would slow every redaction.
const MAX_SECRETS_OF_A_LONG_FILE = 100;
const MAX_FILES_OF_A_FOLDER = 500;
/** In a program, `token = readToken()` is no secret, so only files of settings are read by their fields. */
const SETTINGS_FILE =
  /^\.?[^.]+$|(^|\.)(env|envrc|vars)(\.|$)|\.(jsonc?|ya?ml|toml|ini|conf|cfg|cnf|properties|tfvars|pem|key|txt|local|secrets?)$/i;
const ASSIGNMENT =
  /^[ \t#]*(?:export[ \t]+|- )?(?:\/\/\S+:)?["']?([\w.-]+)["']?[ \t]*[=:][ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|(.*))/gm;

/** The secrets in some files and folders of `root`. One that is missing or cannot be read has none. */
export async function secretsInFolder(root: string, paths: string[]): Promise<Secret[]> {
  const long = await longFilesToSearch(root, paths);
  const secrets: Secret[][] = [];
  for (const named of paths) {
    for (const file of await filesAt(root, named)) {
      const maxBytes = long.has(file) ? MAX_BYTES_OF_LONG_FILES : LONG_FILE_BYTES;
      secrets.push(await secretsInFile(path.join(root, file), file, maxBytes));
    }
  }
  return distinct(secrets.flat());
}

/** The secrets in a file such as a `.env`, a login in JSON or a private key. `shownAs` goes into their names. */
export async function secretsInFile(
  file: string,
  shownAs: string,
  maxBytes: number = MAX_BYTES_OF_LONG_FILES,
): Promise<Secret[]> {
  const stats = await fs.stat(file).catch(() => null);
  if (!isFileWithin(stats, maxBytes)) return [];
  return secretsInContent(asText(await fs.readFile(file, "utf8").catch(() => "")), file, shownAs);
}

/**
 * For files that change, as a login does when it is renewed. Each call of the result gives the secrets of those that have changed
 * since the call before. It does not wait, so that it can be asked just before a text is redacted.
 */
export function followSecretsIn(files: string[]): () => Secret[] {
  const seen = new Map<string, string>();
  return () =>
    files.flatMap((file) => {
      try {
        const stats = statSync(file, { throwIfNoEntry: false });
        if (!isFileWithin(stats, MAX_BYTES_OF_LONG_FILES)) return [];
        const version = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
        if (seen.get(file) === version) return [];
        const text = asText(readFileSync(file, "utf8"));
        seen.set(file, version);
        return secretsInContent(text, file, path.basename(file));
      } catch {
        return [];
      }
    });
}

function secretsInContent(text: string, file: string, shownAs: string): Secret[] {
  const name = path.basename(file);
  const fields = SETTINGS_FILE.test(name) ? (fieldsOfJson(text) ?? assignmentsIn(text)) : [];
  // A file such as `master.key` holds nothing but its secret.
  const whole = /^[\w.~+/-]+=*\s*$/.test(text) ? secretValues(name.replace(/\.txt$/, ""), text) : [];
  const found = distinct([
    ...whole.map((value) => ({ name: `the content of ${shownAs}`, value })),
    ...fields.flatMap(([field, given]) =>
      secretValues(field, given).map((value) => ({ name: `${field} in ${shownAs}`, value })),
    ),
    ...secretsInText(text, `a credential in ${shownAs}`),
  ]);
  return text.length > LONG_FILE_BYTES && found.length > MAX_SECRETS_OF_A_LONG_FILE ? [] : found;
}

/** The shortest come first, so that data does not take the share of settings. */
async function longFilesToSearch(root: string, paths: string[]): Promise<Set<string>> {
  const long: { file: string; size: number }[] = [];
  for (const file of paths) {
    const stats = await fs.stat(path.join(root, file)).catch(() => null);
    if (stats?.isFile() && stats.size > LONG_FILE_BYTES && SETTINGS_FILE.test(path.basename(file)))
      long.push({ file, size: stats.size });
  }
  const chosen = new Set<string>();
  let bytes = 0;
  for (const { file, size } of long.sort((a, b) => a.size - b.size)) {
    bytes += size;
    if (bytes <= MAX_BYTES_OF_LONG_FILES) chosen.add(file);
  }
  return chosen;
}

async function filesAt(root: string, named: string): Promise<string[]> {
  const top = path.join(root, named);
  if (!(await fs.stat(top).catch(() => null))?.isDirectory()) return [named];
  const files: string[] = [];
  await walkFolders(top, "", (folder, entries) => {
    if (files.length >= MAX_FILES_OF_A_FOLDER || isDependencyFolder(folder || named, entries)) return false;
    for (const entry of entries) {
      if (!entry.isDirectory() && SETTINGS_FILE.test(entry.name))
        files.push(path.join(named, textOf(folder), textOf(entry.name)));
    }
    return true;
  }).catch(() => {});
  return files.slice(0, MAX_FILES_OF_A_FOLDER);
}

function isFileWithin(stats: Stats | null | undefined, maxBytes: number): stats is Stats {
  return stats?.isFile() === true && stats.size <= maxBytes;
}

function asText(content: string): string {
  return content.includes("\0") ? "" : content.replace(/^\ufeff/, "");
}

/** Reads the lines of a `.env`, and those of YAML, TOML or INI. One that is commented out is no less secret. */
function assignmentsIn(text: string): [name: string, value: string][] {
  return [...text.matchAll(ASSIGNMENT)].flatMap(([, name = "", doubleQuoted, singleQuoted, bare = ""]) => {
    const written = doubleQuoted ?? singleQuoted ?? bare.replace(/\s+#.*/, "");
    // The file shows the escapes, and a program that loads it has what they stand for.
    const loaded =
      doubleQuoted?.replace(/\\(.)/g, (_, next: string) => (next === "n" ? "\n" : next)) ?? written;
    return [...new Set([written, loaded])].map((value): [string, string] => [name, value]);
  });
}
