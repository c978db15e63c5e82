import path from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ERROR_CODES } from "@warden/base";
import { Fleet, LAUNCHER, startFleet } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { Settings } from "../../../../packages/settings/src/schema.ts";
import { describeCli } from "./describe-cli.ts";
import { commandsOf, helpOf, wholeProgram } from "./program.ts";
import { writeReference } from "./reference.ts";
import { holdPromise, keepCurrent } from "./snapshot.ts";

test("the commands, arguments and flags are as promised", async () => {
  holdPromise("cli", describeCli(await wholeProgram()));
});

test("each error keeps its HTTP status and exit code", () => {
  holdPromise("errors", ERROR_CODES);
});

test("config.yaml takes all that it took", () => {
  holdPromise("config", Settings.toJSONSchema({ io: "input" }));
});

test("the MCP tools are as promised", async () => {
  const client = new Client({ name: "test", version: "1" });
  const server = { command: process.execPath, args: [LAUNCHER, "mcp"], env: new Fleet().env };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  holdPromise("mcp", Object.fromEntries(tools.map(({ name, ...tool }) => [name, tool])));
});

test("the OpenAPI document is as promised, and so is the JSON that the command line shapes itself", async () => {
  const fleet = await startFleet();
  const document = await fleet.get("/api/v1/openapi.json");
  holdPromise("openapi", { ...document, info: { ...document.info, version: "any" } });

  await fleet.closed(await fleet.sh("echo hello", { name: "job" }));
  const printed = {};
  async function note(...lines) {
    const outputs = await Promise.all(lines.map((line) => fleet.spawn([...line.split(" "), "--json"]).done));
    for (const [index, { stdout, stderr }] of outputs.entries()) {
      expect(stdout, stderr).not.toBe("");
      printed[lines[index]] = fieldsOf(JSON.parse(stdout));
    }
  }
  await note("ls", "logs job", "wait job", "cancel --all", "resume --all", "prune", "web", "daemon status");
  await note("doctor", "rescue ls", "rescue logs job", "service install --print", "audit-log export log");
  await note("daemon stop", "audit-log verify log", "config check");
  for (const line of ["repair agents --dry-run", "repair agents"]) await note(line);
  holdPromise("cli-json", printed);
});

/** The path of each field. Those of a run are in the OpenAPI document. */
function fieldsOf(value, at = "") {
  if (Array.isArray(value)) return [...new Set(value.flatMap((item) => fieldsOf(item, `${at}[]`)))];
  if (value === null || typeof value !== "object") return [];
  if ("verdicts" in value) return [`${at} is a run`];
  return Object.entries(value).flatMap(([key, each]) => [`${at}.${key}`, ...fieldsOf(each, `${at}.${key}`)]);
}

test("docs/reference/interfaces/cli.md is what the program says", async () => {
  keepCurrent(
    path.join(import.meta.dirname, "../../../../docs/reference/interfaces/cli.md"),
    writeReference(await wholeProgram()),
  );
});

test("every command, argument and flag is described, and every example parses", async () => {
  const commands = commandsOf(await wholeProgram());
  for (const [name, command] of commands) {
    const parts = [
      { description: command.description() },
      ...command.registeredArguments,
      ...command.options,
    ];
    expect(
      parts.filter(({ description, hidden }) => !description && !hidden),
      name,
    ).toEqual([]);
  }

  const help = commands.map(([, command]) => helpOf(command)).join("");
  const examples = [...help.matchAll(/^ {2}warden (.+?)(?: {2}| [|>&]|$)/gm)].map(([, words]) => words);
  expect(examples.length).toBeGreaterThan(30);
  for (const example of new Set(examples)) {
    const words = example.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const program = (await wholeProgram()).hook("preAction", () => Promise.reject(new Error("it parses")));
    await expect(program.parseAsync(words, { from: "user" }), example).rejects.toThrow("it parses");
  }
});
