import fs from "node:fs";
import path from "node:path";
import { badInput, decodeText, errnoOf, exactSize, messageOf, WardenError } from "@warden/base";
import { LIMITS } from "@warden/protocol";
import { type Document, isMap, isScalar, visit } from "yaml";
import { notYaml, parseYaml } from "./parse-yaml.ts";

export interface WrittenConfig {
  values: unknown;
  /** The paths of the keys that have nothing after their colon. */
  blanks: string[][];
}

const OTHER_NAMES = ["config.yml", "config.yaml.txt", "Config.yaml"];

/** A file that is not there reads as an empty one. */
export function readConfig(file: string): WrittenConfig {
  let bytes: Buffer;
  try {
    bytes = readStart(file, LIMITS.configBytes + 1);
  } catch (error) {
    if (errnoOf(error) !== "ENOENT" && errnoOf(error) !== "ENOTDIR")
      throw badInput(`cannot read ${file}: ${messageOf(error)}`, "make it a file that you can read");
    assertNoneMeant(file);
    return { values: {}, blanks: [] };
  }
  if (bytes.length > LIMITS.configBytes) {
    const what = `${file} is larger than the limit of ${exactSize(LIMITS.configBytes)}`;
    throw new WardenError("too_large", what, "check that it is the right file, and shorten it");
  }
  // The library does not end a line at a lone CR, so a first comment would swallow the whole file.
  const text = decodeText(bytes, file).replace(/\r\n?/g, "\n");
  const document = parseYaml(text, file);
  keepVariablesAsTyped(document);
  try {
    // A key with nothing after it, as when its contents are commented out, means the default.
    const values = document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
    return { values, blanks: blanksIn(document.contents, []) };
  } catch (error) {
    throw notYaml(file, error);
  }
}

// With the defaults in place of a file that was meant to be read, its budget and sandbox would silently not apply.
function assertNoneMeant(file: string): void {
  const folder = path.dirname(file);
  if (fs.existsSync(`${folder}/`) && fs.lstatSync(file, { throwIfNoEntry: false })) {
    const what = `${file} is a link to ${fs.readlinkSync(file)}, which does not exist`;
    throw badInput(what, "correct the link, or remove it to get the defaults");
  }
  const other = OTHER_NAMES.map((name) => path.join(folder, name)).find((each) => fs.existsSync(each));
  if (other) throw badInput(`warden reads ${file}, and not ${other}`, `rename it to ${file}, or remove it`);
}

// The file is read up to a limit and not measured first, because a pipe or a device has no size.
function readStart(file: string, maxBytes: number): Buffer {
  const fd = fs.openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(maxBytes);
    let size = 0;
    for (let got = -1; got !== 0 && size < maxBytes; size += got) {
      got = fs.readSync(fd, buffer, size, maxBytes - size, null);
    }
    return buffer.subarray(0, size);
  } finally {
    fs.closeSync(fd);
  }
}

// YAML would make `VERSION: 1.10` the number 1.1, and `ID: 007` the number 7.
function keepVariablesAsTyped(document: Document): void {
  visit(document, {
    Pair(_key, { key, value: variables }) {
      if (!isScalar(key) || key.value !== "env" || !isMap(variables)) return;
      for (const { value } of variables.items) {
        if (isScalar(value) && value.value !== null) value.value = value.source;
      }
    },
  });
}

function blanksIn(node: unknown, keys: string[]): string[][] {
  if (isScalar(node)) return node.value === null && node.source === "" && keys.length > 0 ? [keys] : [];
  if (!isMap(node)) return [];
  return node.items.flatMap(({ key, value }) => {
    const below = [...keys, String(key)];
    return value === null ? [below] : blanksIn(value, below);
  });
}
