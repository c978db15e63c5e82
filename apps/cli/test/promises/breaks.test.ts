import fs from "node:fs";
import { scratchDir } from "@warden/test-kit";
import { Argument, Command, Option } from "commander";
import { expect, test } from "vitest";
import { count, duration, once, repeated } from "../../src/options.ts";
import { inputBreaks, outputBreaks } from "./compare-schemas.ts";
import { BREAKS } from "./compare-surfaces.ts";
import { describeCli } from "./describe-cli.ts";
import { holdPromise } from "./snapshot.ts";

const [text, whole, number, none] = ["string", "integer", "number", "null"].map((type) => ({ type }));
const object = (properties, ...required) => ({ type: "object", properties, required });
const list = (items) => ({ type: "array", items });
const oneOf = (...values) => ({ ...text, enum: values });

test.for([
  ["a description", text, { ...text, description: "x" }, "neither"],
  ["another spelling", { type: ["string", "null"] }, { anyOf: [none, text] }, "neither"],
  ["a new optional field", object({}), object({ a: text }), "neither"],
  ["a new enum value", oneOf("a"), oneOf("a", "b"), "neither"],
  ["a looser bound", { ...text, maxLength: 5 }, { ...text, maxLength: 6 }, "neither"],
  [
    "a bound that now holds its end",
    { ...number, exclusiveMinimum: 0 },
    { ...number, minimum: 0 },
    "neither",
  ],
  ["a new required field", object({}), object({ a: text }, "a"), "input"],
  ["a field made required", object({ a: text }), object({ a: text }, "a"), "input"],
  ["a lower ceiling", { ...text, maxLength: 5 }, { ...text, maxLength: 4 }, "input"],
  ["a new floor", list(text), { ...list(text), minItems: 1 }, "input"],
  ["a bound that loses its end", { ...number, minimum: 0 }, { ...number, exclusiveMinimum: 0 }, "input"],
  ["a new pattern", text, { ...text, pattern: "^a" }, "input"],
  ["an unknown keyword", number, { ...number, multipleOf: 2 }, "input"],
  ["another default", { ...whole, default: 1 }, { ...whole, default: 2 }, "input"],
  ["a number made whole", number, whole, "input"],
  ["text made an enum", text, oneOf("a"), "input"],
  ["anything made text", {}, text, "input"],
  ["null taken away", { anyOf: [text, none] }, text, "input"],
  ["an object closed", object({}), { ...object({}), additionalProperties: false }, "input"],
  ["a field made optional", object({ a: text }, "a"), object({ a: text }), "output"],
  ["a field made nullable", object({ a: text }), object({ a: { anyOf: [text, none] } }), "output"],
  ["an enum made nullable", oneOf("a"), { type: ["string", "null"], enum: ["a", null] }, "output"],
  ["a whole number made any", whole, number, "output"],
  ["text made anything", text, {}, "output"],
  ["a format dropped", { ...text, format: "date" }, text, "output"],
  ["a field removed", object({ a: text }), object({}), "both"],
  [
    "a field removed deep down",
    list({ anyOf: [object({ a: text }), none] }),
    list({ anyOf: [object({}), none] }),
    "both",
  ],
  ["another type", text, whole, "both"],
  ["an enum value renamed", oneOf("a", "b"), oneOf("a", "c"), "both"],
  [
    "other values in a map",
    { type: "object", additionalProperties: text },
    { type: "object", additionalProperties: whole },
    "both",
  ],
])("%s", ([, before, after, broken]) => {
  const [input, output] = [inputBreaks, outputBreaks].map(
    (compare) => compare(before, after, "x").length > 0,
  );
  expect(input ? (output ? "both" : "input") : output ? "output" : "neither").toBe(broken);
});

const flag =
  (...args) =>
  (command) =>
    command.option(args[0], "", ...args.slice(1));
const choice =
  (...values) =>
  (command) =>
    command.addOption(new Option("--a <v>").choices(values));
const operands =
  (...names) =>
  (command) =>
    names.map((name) => command.addArgument(new Argument(name)));
const nothing = () => {};

test.for([
  [nothing, flag("--a"), null],
  [flag("--a"), flag("-a, --a"), null],
  [choice("x"), choice("x", "y"), null],
  [flag("--a <v>", count), flag("--a <v>", duration), null],
  [flag("--a <v>", once), flag("--a <v>", repeated), null],
  [operands("<a>"), operands("[b]", "[c...]"), null],
  [nothing, (command) => command.command("sub"), null],
  [(command) => command.command("sub"), nothing, "w sub is gone"],
  [(command) => command.command("sub").alias("s"), (command) => command.command("sub"), 'alias "s" is gone'],
  [
    (command) => command.command("sub", { isDefault: true }),
    (command) => command.command("sub"),
    "default_command",
  ],
  [flag("--a"), flag("--b"), "w --a is gone"],
  [flag("-a, --a"), flag("--a"), "short was"],
  [flag("--a"), flag("--a <v>"), "takes was"],
  [flag("--a <v>"), flag("--a [v]"), "takes was"],
  [flag("--a <v>"), flag("--a <v...>"), "takes was"],
  [flag("--a <v>", "1"), flag("--a <v>", "2"), "default was"],
  [flag("--a <v>", repeated), flag("--a <v>"), "repeated was"],
  [flag("--a <v>", duration), flag("--a <v>", count), "--a value"],
  [flag("--a <v>"), choice("x"), "no longer takes any value"],
  [choice("x", "y"), choice("x"), 'value "y" is gone'],
  [flag("--a <v>"), (command) => command.requiredOption("--a <v>"), "is now required"],
  [nothing, (command) => command.requiredOption("--a <v>"), "a new required --a"],
  [
    (w) => w.option("--a").option("--b"),
    (w) => w.option("--a").addOption(new Option("--b").conflicts("a")),
    "conflicts",
  ],
  [operands("<a>"), nothing, "argument 0 is gone"],
  [operands("[a]"), operands("<a>"), "is now required"],
  [operands("<a...>"), operands("<a>"), "variadic was"],
  [operands("<a>"), operands("<a>", "<b>"), "a new required b"],
])("change %# of a command breaks: $2", ([before, after, message]) => {
  const [old, now] = [before, after].map((define) => {
    const command = new Command("w");
    define(command);
    return describeCli(command);
  });
  expectBreak(BREAKS.cli(old, now), message);
});

const runs = (api) => api.paths["/api/v1/runs"];
const events = (api) => api.components.schemas.RunEventData.properties;
const parameter = { name: "new", in: "query", schema: text };

test.for([
  ["openapi", null, (api) => (api.paths["/new"] = runs(api))],
  ["openapi", null, (api) => runs(api).get.parameters.push(parameter)],
  ["openapi", null, (api) => (api.components.schemas.Run.properties.new = text)],
  ["openapi", "POST /api/v1/runs is gone", (api) => delete runs(api).post],
  ["openapi", "query:state is gone", (api) => runs(api).get.parameters.shift()],
  [
    "openapi",
    "query:new is now required",
    (api) => runs(api).get.parameters.push({ ...parameter, required: true }),
  ],
  ["openapi", "json is now required", (api) => (runs(api).post.requestBody.required = true)],
  ["openapi", "reply 201 is gone", (api) => delete runs(api).post.responses[201]],
  ["openapi", "operationId was", (api) => (runs(api).get.operationId = "new")],
  ["openapi", "needs the permission write", (api) => (runs(api).get["x-permission"] = "write")],
  ["openapi", ".pid is gone", (api) => delete api.components.schemas.Run.properties.pid],
  ["openapi", ".cwd is gone", (api) => delete api.components.schemas.Dispatch.properties.cwd],
  [
    "openapi",
    "Warden-Log-Offset is gone",
    (api) => delete api.paths["/api/v1/runs/{id}/logs"].get.responses[200].headers,
  ],
  ["openapi", null, (api) => (events(api).new = events(api).text)],
  ["openapi", null, (api) => events(api).delivery.oneOf.push({ properties: { step: { const: "new" } } })],
  ["openapi", "RunEventData.cost is gone", (api) => delete events(api).cost],
  ["openapi", "tool_result.output is gone", (api) => delete events(api).tool_result.properties.output],
  ["openapi", "delivery (saved) is gone", (api) => events(api).delivery.oneOf.shift()],
  ["mcp", null, (tools) => (tools.get_run.description = "new")],
  ["mcp", "get_run is gone", (tools) => delete tools.get_run],
  ["mcp", "input.tail is now required", (tools) => tools.get_logs.inputSchema.required.push("tail")],
  ["mcp", ".model is gone", (tools) => delete tools.get_run.outputSchema.$defs.Verdict.properties.model],
  ["mcp", "readOnlyHint was true", (tools) => (tools.get_run.annotations.readOnlyHint = false)],
  ["errors", "exit was 2", (errors) => (errors.not_found.exit = 1)],
  ["config", "tmux.binary is gone", (config) => delete config.properties.tmux.properties.binary],
  ["cli-json", '".runs" is gone', (printed) => printed.ls.shift()],
])("change %#, to the real $0 snapshot, breaks: $1", ([name, message, change]) => {
  const read = () =>
    JSON.parse(fs.readFileSync(new URL(`../fixtures/promises/${name}.json`, import.meta.url)));
  const after = read();
  change(after);
  expectBreak(BREAKS[name](read(), after), message);
});

function expectBreak(breaks, message) {
  expect([breaks.length > 0, breaks]).toEqual([
    message !== null,
    breaks.map(() => expect.stringContaining(message)),
  ]);
}

test("an addition must be recorded, and a break cannot be", () => {
  const folder = scratchDir();
  const hold = (printed, isRecording) => () =>
    holdPromise("cli-json", { ls: printed }, { folder, isRecording });
  expect(hold([".a"], false)).toThrow("out of date");
  hold([".a"], true)();
  expect(hold([".a", ".b"], false)).toThrow("out of date");
  hold([".a", ".b"], true)();
  expect(hold([".a"], true)).toThrow('ls: ".b" is gone');
  expect(hold([".a", ".b"], false)).not.toThrow();
});
