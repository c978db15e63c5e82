import stripJsonComments from "strip-json-comments";
import { type Fields, parseFields } from "../../common/fields.ts";
import { readUserFile } from "../../common/user-files.ts";

/** These agents allow comments and trailing commas in their JSON. */
export function readSettings(file: string): Fields {
  return parseSettings(readUserFile(file));
}

export function parseSettings(text: string): Fields {
  return parseFields(stripJsonComments(text, { trailingCommas: true }));
}
