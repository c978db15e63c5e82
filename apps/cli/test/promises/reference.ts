import { commandsOf, helpOf } from "./program.ts";

const INTRODUCTION = `# Command line

Each command's \`--help\`, written here by \`npm run promises\`. Every command also takes \`--data-dir\` and \`--help\`.
[Runs](../runs/runs.md#commands) lists the exit codes, and [compatibility](../operations/compatibility.md) says what a script can rely on.`;

const COMMON = /^Global Options:\n(?: .*\n)+\n?|^ {2}-h, --help .*\n/gm;

/** The text of docs/reference/interfaces/cli.md. */
export function writeReference(program) {
  const groups = new Map();
  for (const command of program.commands) {
    const heading = command.helpGroup().replace(/:$/, "");
    groups.set(heading, [...(groups.get(heading) ?? []), command]);
  }
  const link = (command) => `[${command.name()}](#warden-${command.name()})`;
  const contents = [...groups].map(
    ([heading, commands]) => `| ${heading} | ${commands.map(link).join(", ")} |`,
  );
  const sections = commandsOf(program)
    .slice(1)
    .map(([path, command]) => `${command.parent === program ? "##" : "###"} ${path}\n\n${block(command)}`);
  return `${[INTRODUCTION, ["| To | Use |", "| --- | --- |", ...contents].join("\n"), ...sections].join("\n\n")}\n`;
}

function block(command) {
  const help = helpOf(command)
    .replace(COMMON, "")
    .replace(/^Options:\n(\n|(?! ))/m, "");
  return `\`\`\`text\n${help.trim()}\n\`\`\``;
}
