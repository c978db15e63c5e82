import { createProgram } from "../../src/program.ts";

/** The command line with all its commands, to look at and not to run. */
export async function wholeProgram() {
  return createProgram(["--help"], {});
}
