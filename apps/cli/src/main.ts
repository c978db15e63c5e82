import { ERROR_CODES, errnoOf, toWardenError, WardenError } from "@warden/base";
import { CommanderError } from "commander";
import type { Installation } from "./installation.ts";
import { requireUtf8Arguments } from "./not-utf8.ts";
import { createProgram } from "./program.ts";
import { printError } from "./terminal/print.ts";

export async function main(argv: string[], installation: Installation): Promise<void> {
  process.stdout.on("error", (error) => {
    // `warden logs RUN | head` has all that it wants.
    if (errnoOf(error) !== "EPIPE" && errnoOf(error) !== "ECONNRESET") report(outputFailure(error));
    process.exit();
  });
  process.stderr.on("error", () => {});

  try {
    requireUtf8Arguments(argv);
    await createProgram(argv, installation).parseAsync(argv, { from: "user" });
  } catch (error) {
    // Commander has printed the help or the version.
    if (error instanceof CommanderError)
      process.exitCode = error.exitCode === 0 ? 0 : ERROR_CODES.bad_input.exit;
    else report(error);
  }
}

/** The fault is where the output goes, and not in the data directory. */
function outputFailure(error: Error): WardenError {
  return new WardenError(
    toWardenError(error).code,
    `cannot write to standard output: ${error.message}`,
    "make room where the output goes, or send it elsewhere",
  );
}

function report(thrown: unknown): void {
  const error = toWardenError(thrown);
  printError(error);
  process.exitCode = ERROR_CODES[error.code].exit;
}
