import fs from "node:fs";
import path from "node:path";
import { findProgram } from "@warden/processes";
import { realPathOf } from "../boxed/view.ts";

export interface Installation {
  /** With no link in its path. */
  program: string;
  paths: string[];
  /** Where its interpreter is, if it asks PATH for one. */
  searchPath: string[];
}

/** What of the machine a harness needs: its file, or its npm package with its neighbours, and its interpreter. */
export function findInstallation(binary: string, searchPath: string): Installation {
  const program = realPathOf(binary) ?? binary;
  const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
  const [, first, second] = /^#!\s*(\S+)(?: +(?:-\S+ +)*(\S+))?/.exec(startOf(program)) ?? [];
  const name = first?.endsWith("/env") ? second : first;
  const search = name === undefined ? null : findProgram(name, searchPath, "/");
  const interpreter = search?.found ? search.path : null;
  if (interpreter === null) return { program, paths: [packages ?? program], searchPath: [] };
  // A Node of nvm or conda has its libraries beside it.
  const prefix = path.dirname(path.dirname(interpreter));
  const isOwnPrefix = fs.existsSync(path.join(prefix, "include/node")) && path.basename(prefix) !== ".local";
  const paths = [packages ?? program, isOwnPrefix ? prefix : interpreter];
  return { program, paths, searchPath: [path.dirname(interpreter)] };
}

/** A script outside a package may start a program anywhere, which no reading of it can tell. */
export function isWrapper(program: string): boolean {
  return !program.includes("/node_modules/") && startOf(program).startsWith("#!");
}

function startOf(file: string): string {
  if (!fs.existsSync(file)) return "";
  const [buffer, fd] = [Buffer.alloc(256), fs.openSync(file, "r")];
  try {
    return buffer.toString("utf8", 0, fs.readSync(fd, buffer));
  } finally {
    fs.closeSync(fd);
  }
}
