import { createProgram } from "../../src/program.ts";

/** The command line with all its commands, to look at and not to run. */
export async function wholeProgram() {
  return createProgram(["--help"], {});
}

/** A command and all below it, each with the words that reach it. */
export function commandsOf(command, path = command.name()) {
  return [[path, command], ...command.commands.flatMap((each) => commandsOf(each, `${path} ${each.name()}`))];
}

/** What `--help` prints, at a fixed width. */
export function helpOf(command) {
  let text = "";
  const writeOut = (piece) => {
    text += piece;
  };
  command.configureOutput({ writeOut, getOutHelpWidth: () => 80, getOutHasColors: () => false }).outputHelp();
  return text;
}
