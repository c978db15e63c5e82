import fs from "node:fs";
import path from "node:path";
import { read } from "@warden/test-kit";
import { expect, test } from "vitest";
import { ROOT } from "../../../../tooling/lib/root.mjs";
import { commandsOf, helpOf, wholeProgram } from "../promises/program.ts";

/** In backticks, or at the start of a line as in an example. */
const MENTION = /`warden ([^`\n]+)`|^ *(?:\$ )?warden (.+)/gm;
const FENCED = /^ *```(\w*).*\n([\s\S]*?)^ *```/gm;

const filesIn = (pattern: RegExp, ...folders: string[]): string[] =>
  folders
    .filter((folder) => fs.existsSync(path.join(ROOT, folder)))
    .flatMap((folder) =>
      fs.readdirSync(path.join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .filter((file) => pattern.test(file));

const PAGES = ["README.md", "CONTRIBUTING.md", ...filesIn(/\.md$/, "docs")];
const SOURCES = filesIn(
  /\.tsx?$/,
  ...["apps", "packages"].flatMap((parent) =>
    fs.readdirSync(path.join(ROOT, parent)).map((name) => `${parent}/${name}/src`),
  ),
);

/** What each `warden …` in these texts gets wrong. */
function faultsIn(program, texts: [where: string, text: string][]): string[] {
  return texts.flatMap(([where, text]) =>
    [...text.matchAll(MENTION)].flatMap(([, quoted, line]) => {
      const fault = faultOf(program, quoted ?? line);
      return fault ? [`${where}: warden ${quoted ?? line}: ${fault}`] : [];
    }),
  );
}

function faultOf(program, mention: string): string | null {
  const [own] = mention.replace(/"[^"]*"|'[^']*'/g, "TEXT").split(/(?:^| )(?:--|[|>&#]+)(?: |$)| {2}|;/);
  const words = own.replace(/--data-dir \S+/, "").match(/[^\s[\]]+/g) ?? [];
  let command = program;
  while (command.commands.length > 0 && /^[a-z][a-z-]*$/.test(words[0] ?? "")) {
    const name = words.shift();
    command = command.commands.find((each) => each.name() === name);
    if (!command) return `there is no command ${name}`;
  }
  // A placeholder stands for the command, so its flags cannot be told.
  if (command.commands.length > 0 && /^[^-]/.test(words[0] ?? "")) return null;
  const namesOnlyItsRun = words.length === 1 && !words[0].startsWith("-") && own === mention;
  if (command.name() === "continue" && namesOnlyItsRun) return "it needs a prompt";
  const flags = flagsOf(command);
  const unknown = words
    .map((word) => /^--?[a-z][a-z-]*/.exec(word)?.[0])
    .find((flag) => flag && !flags.includes(flag));
  return unknown ? `there is no flag ${unknown}` : null;
}

function flagsOf(command): string[] {
  if (!command) return ["--help", "-h"];
  return [...command.options.flatMap(({ long, short }) => [long, short]), ...flagsOf(command.parent)];
}

/** A line of prose may begin with the word "warden", so only its backticks count. */
function withoutProse(text: string): string {
  return text.replace(/^( *)warden /gm, "$1it ");
}

test("each command and flag that the docs, the help or a message names exists", async () => {
  const program = await wholeProgram();
  const pages = PAGES.flatMap((page) => {
    const text = read(path.join(ROOT, page));
    const examples = [...text.matchAll(FENCED)].filter(([, language]) => language === "sh");
    return [withoutProse(text.replace(FENCED, "")), ...examples.map(([, , block]) => block)].map((part) => [
      page,
      part,
    ]);
  });
  const helps = commandsOf(program).map(([name, command]) => [
    name,
    helpOf(command).replace(/^warden /gm, "it "),
  ]);
  const messages = SOURCES.map((file) => {
    const text = read(path.join(ROOT, file)).replace(/\$\{[^{}]*\}/g, "VALUE");
    return [file, withoutProse(text.replace(/(?<!\\)`warden /g, "it ").replaceAll("\\`", "`"))];
  });
  // A plain string has its backticks unescaped, as has a template that is only a sentence about warden.
  const plain = SOURCES.map((file) => [
    file,
    (read(path.join(ROOT, file)).match(/"[^"\n]*"/g) ?? []).join("\n"),
  ]);

  for (const texts of [pages, helps, messages, plain]) {
    expect(texts.flatMap(([, text]) => text.match(MENTION) ?? []).length).toBeGreaterThan(50);
    expect.soft(faultsIn(program, texts)).toEqual([]);
  }
});

test("a command or flag that does not exist is noticed", async () => {
  const text =
    "`warden stauts`, `warden project list`, `warden merge ID --pr`, `warden continue ID`, `warden run --wait -- ls --all`";
  expect(faultsIn(await wholeProgram(), [["here", text]])).toEqual([
    "here: warden stauts: there is no command stauts",
    "here: warden project list: there is no command list",
    "here: warden merge ID --pr: there is no flag --pr",
    "here: warden continue ID: it needs a prompt",
  ]);
});
