import path from "node:path";
import type { Environment } from "@warden/protocol";
import stripJsonComments from "strip-json-comments";
import { asFields, type Fields, parseFields } from "../../common/fields.ts";
import { folderOf, readUserFile } from "../../common/user-files.ts";
import { PI_FOLDER } from "../checkout.ts";

export interface UserFiles {
  authFile: string;
  /** These two are by provider. */
  auth: Fields;
  configs: Fields;
  settings: Fields;
}

export function readUserFiles(env: Environment): UserFiles {
  const fileOf = (name: string): string => path.join(folderOf(PI_FOLDER, env), name);
  const read = (name: string): Fields =>
    parseFields(stripJsonComments(readUserFile(fileOf(name)), { trailingCommas: true }));
  return {
    authFile: fileOf("auth.json"),
    auth: read("auth.json"),
    configs: asFields(read("models.json").providers),
    settings: read("settings.json"),
  };
}
