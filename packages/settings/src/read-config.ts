import fs from "node:fs";
import { badInput, decodeText, errnoOf, exactSize, messageOf, WardenError } from "@warden/base";
import { LIMITS } from "@warden/protocol";
import { type Document, isMap, isScalar, parseDocument, visit } from "yaml";

export interface WrittenConfig {
  values: unknown;
  /** The paths of the keys that have nothing after their colon. */
  blanks: string[][];
}

/** A file that is not there reads as an empty one. */
export function readConfig(file: string): WrittenConfig {
  let bytes: Buffer;
  try {
    bytes = readStart(file, LIMITS.configBytes + 1);
  } catch (error) {
    if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return { values: {}, blanks: [] };
    throw badInput(`cannot read ${file}: ${messageOf(error)}`, "make it a file that you can read");
  }
  if (bytes.length > LIMITS.configBytes) {
    const what = `${file} is larger than the limit of ${exactSize(LIMITS.configBytes)}`;
    throw new WardenError("too_large", what, "check that it is the right file, and shorten it");
  }
  // The library does not end a line at a lone CR, so a first comment would swallow the whole file.
  const text = decodeText(bytes, file).replace(/\r\n?/g, "\n");
  try {
    const document = parseDocument(text, { merge: true, logLevel: "error" });
    if (document.errors[0]) throw document.errors[0];
    keepVariablesAsTyped(document);
    // A key with nothing after it, as when its contents are commented out, means the default.
    const values = document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
    return { values, blanks: blanksIn(document.contents, []) };
  } catch (error) {
    // The rest of the message quotes the file, which may hold secrets.
    const [what = ""] = messageOf(error).split("\n");
    throw badInput(`${file} is not valid YAML: ${what.replace(/:$/, "")}`, "correct that line");
  }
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

function blanksIn(node: unknown, path: string[]): string[][] {
  if (isScalar(node)) return node.value === null && node.source === "" && path.length > 0 ? [path] : [];
  if (!isMap(node)) return [];
  return node.items.flatMap(({ key, value }) => {
    const below = [...path, String(key)];
    return value === null ? [below] : blanksIn(value, below);
  });
}
