import { isDeepStrictEqual } from "node:util";
import { eachKept, inputBreaks, outputBreaks } from "./compare-schemas.ts";

const PERMISSIONS = ["public", "read", "write"];

/** For each snapshot: how a later one would break what was written for an earlier one, a sentence each. */
export const BREAKS = {
  openapi: (before, after) => [
    ...eachKept(operationsOf(before), operationsOf(after), "", operationBreaks),
    // Generated clients name their types after these.
    ...eachKept(before.components.schemas, after.components.schemas, "the schema ", () => []),
    ...eachKept(eventDataOf(before), eventDataOf(after), "", outputBreaks),
  ],
  mcp: (before, after) => eachKept(inlined(before), inlined(after), "", toolBreaks),
  cli: (before, after) => eachKept(before, after, "", commandBreaks),
  "cli-json": (before, after) => eachKept(before, after, "", (old, now, at) => lost(old, now, `${at}:`)),
  errors: (before, after) =>
    eachKept(before, after, "", (old, now, at) => changed(old, now, at, "status", "exit")),
  config: (before, after) => inputBreaks(inlined(before), inlined(after), "config"),
};

function operationsOf(document) {
  const operations = Object.entries(inlined(document).paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, operation]),
  );
  return Object.fromEntries(operations);
}

/** The data of each type of event, with each step of `delivery` apart, so that a new step is no break. */
function eventDataOf(document) {
  const { schemas } = inlined(document).components;
  const entries = ["RunEventData", "FeedEventData"].flatMap((name) =>
    Object.entries(schemas[name]?.properties ?? {}).flatMap(([type, data]) =>
      data.oneOf
        ? data.oneOf.map((step) => [`${name}.${type} (${step.properties.step.const})`, step])
        : [[`${name}.${type}`, data]],
    ),
  );
  return Object.fromEntries(entries);
}

function operationBreaks(old, now, at) {
  const rank = (operation) => PERMISSIONS.indexOf(operation["x-permission"]);
  return [
    ...changed(old, now, at, "operationId"),
    ...(rank(now) > rank(old) ? [`${at} now needs the permission ${now["x-permission"]}`] : []),
    ...inputBreaks(requestOf(old), requestOf(now), `${at} request`),
    ...eachKept(old.responses, now.responses, `${at} reply `, replyBreaks),
  ];
}

/** The parameters and the body, as the fields of one object. */
function requestOf({ parameters = [], requestBody }) {
  const bodies = Object.entries(requestBody?.content ?? {}).map(([type, { schema }]) => ({
    in: "body",
    name: type,
    schema,
    required: requestBody.required,
  }));
  const fields = [...parameters, ...bodies].map((field) => ({ ...field, key: `${field.in}:${field.name}` }));
  return {
    type: "object",
    properties: Object.fromEntries(fields.map(({ key, schema }) => [key, schema])),
    required: fields.flatMap(({ key, required }) => (required ? key : [])),
  };
}

function replyBreaks(old, now, at) {
  const compare = (was, is, where) => outputBreaks(was.schema ?? true, is.schema ?? true, where);
  return ["headers", "content"].flatMap((part) => eachKept(old[part], now[part], `${at} `, compare));
}

function toolBreaks(old, now, at) {
  return [
    // Clients decide by these what to run unasked.
    ...changed(old.annotations, now.annotations, at, ...Object.keys(old.annotations)),
    ...inputBreaks(old.inputSchema, now.inputSchema, `${at} input`),
    ...outputBreaks(old.outputSchema, now.outputSchema ?? true, `${at} output`),
  ];
}

function commandBreaks(old, now, at) {
  const added = [
    ...now.arguments.slice(old.arguments.length).map(({ name, required }) => [name, required]),
    ...Object.entries(now.flags).map(([name, { required }]) => [name, required && !old.flags[name]]),
  ];
  return [
    ...lost(old.aliases, now.aliases, `${at} alias`),
    ...(old.default_command ? changed(old, now, at, "default_command") : []),
    ...eachKept(old.arguments, now.arguments, `${at} argument `, (was, is, where) => [
      ...(was.variadic ? changed(was, is, where, "variadic") : []),
      ...valueBreaks(was, is, where),
    ]),
    ...eachKept(old.flags, now.flags, `${at} `, (was, is, where) => [
      ...changed(was, is, where, "takes", ...(was.short ? ["short"] : [])),
      ...newConflicts(was, is, old).map((other) => `${where} now conflicts with ${other}`),
      ...valueBreaks(was, is, where),
    ]),
    ...added.flatMap(([name, required]) => (required ? `${at} has a new required ${name}` : [])),
  ];
}

/** No script can hold a flag that did not exist. */
function newConflicts(was, is, { flags }) {
  const existed = (attribute) => `--${attribute.replace(/[A-Z]/g, "-$&").toLowerCase()}` in flags;
  return (is.conflicts ?? []).filter((other) => !was.conflicts?.includes(other) && existed(other));
}

function valueBreaks(old, now, at) {
  return [
    ...(now.required && !old.required ? [`${at} is now required`] : []),
    ...(now.accepts && !old.accepts ? [`${at} no longer takes any value`] : []),
    ...(now.accepts ? lost(old.accepts, now.accepts, `${at} value`) : []),
    ...(old.repeated === "is refused" ? [] : changed(old, now, at, "repeated")),
    ...changed(old, now, at, "default"),
  ];
}

function changed(old, now, at, ...keys) {
  return keys
    .filter((key) => !isDeepStrictEqual(old[key], now[key]))
    .map((key) => `${at}: ${key} was ${JSON.stringify(old[key])}, and is ${JSON.stringify(now[key])}`);
}

function lost(before = [], after = [], at = "") {
  return before.filter((each) => !after.includes(each)).map((each) => `${at} "${each}" is gone`);
}

/** With each `$ref` replaced by what it means. A schema that has `$defs` is a root of its own. */
function inlined(value, root = value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((each) => inlined(each, root));
  const home = value.$defs ? value : root;
  const { $ref, ...rest } = value;
  const target = $ref
    ?.split("/")
    .slice(1)
    .reduce((part, key) => part[key], home);
  const own = Object.entries(rest).map(([key, each]) => [key, inlined(each, home)]);
  return { ...inlined(target, home), ...Object.fromEntries(own) };
}
