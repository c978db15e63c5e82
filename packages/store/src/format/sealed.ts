import fs from "node:fs";
import { crc32 } from "node:zlib";
import { isEnvironmental } from "../damage.ts";

const SUFFIX_LENGTH = ',"sum":"00000000"}'.length;

/** JSON whose last field, `sum`, is the CRC-32 of all the bytes before it. */
export function seal(fields: object): string {
  return sealBody(JSON.stringify(fields).slice(0, -1));
}

/** `body` is the JSON of an object, without its closing brace. */
export function sealBody(body: string): string {
  return body + suffixFor(body);
}

export function unseal<Fields>(text: string | undefined): (Fields & { sum: string }) | null {
  return text !== undefined && isSealed(text) ? JSON.parse(text) : null;
}

export function isSealed(text: string): boolean {
  return text.startsWith("{") && text.endsWith(suffixFor(text.slice(0, -SUFFIX_LENGTH)));
}

export function hasSum(text: string, sum: string): boolean {
  return sumOf(text) === sum && isSealed(text);
}

export function sumOf(sealed: string): string {
  return sealed.slice(-10, -2);
}

/** Undefined if the file is missing or the disk cannot give it back. */
export function readSmallFile(file: string): string | undefined {
  try {
    return fs.readFileSync(file, "utf8").trimEnd();
  } catch (error) {
    if (isEnvironmental(error)) throw error;
    return undefined;
  }
}

function suffixFor(body: string): string {
  return `,"sum":"${crc32(body).toString(16).padStart(8, "0")}"}`;
}
