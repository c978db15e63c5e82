import { isDeepStrictEqual } from "node:util";

const FLOORS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const CEILINGS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const NOTES = ["description", "title", "examples", "deprecated", "$schema", "$defs", "id"];
const STRUCTURE = [
  "type",
  "const",
  "properties",
  "required",
  "additionalProperties",
  "propertyNames",
  "items",
];
const UNDERSTOOD = new Set([...FLOORS, ...CEILINGS, ...NOTES, ...STRUCTURE, "default"]);

/** What `after` refuses, or reads otherwise, of the input that `before` took. Neither may hold a `$ref`. */
export function inputBreaks(before, after, at) {
  const breaks = variantsOf(before).flatMap((old) => {
    const candidates = variantsOf(after).filter((now) => covers(now, old));
    if (candidates.length === 0) return `${at} no longer takes ${nameOf(old)}`;
    return fewest(candidates.map((now) => narrowings(old, now, at)));
  });
  if (before.default !== undefined && !isDeepStrictEqual(before.default, after.default))
    breaks.push(`${at} has another default`);
  return [...new Set(breaks)];
}

/** What a reader of `before` would miss, or trip over, in output of the shape `after`. An enum may grow. */
export function outputBreaks(before, after, at) {
  const [olds, nows] = [variantsOf(before), variantsOf(after)];
  const surprises = nows.flatMap((now) => {
    const candidates = olds.filter((old) => covers(old, now) || ("const" in now && old.type === now.type));
    if (candidates.length === 0) return `${at} may now be ${nameOf(now)}`;
    return fewest(candidates.map((old) => losses(old, now, at)));
  });
  // To a reader that waits for a value, its going is a break too.
  const gone = olds
    .filter((old) => "const" in old && !nows.some((now) => now.const === old.const))
    .map((old) => `${at} is no longer ever ${nameOf(old)}`);
  return [...new Set([...surprises, ...gone])];
}

/** The alternatives that a schema allows, each of one type or one value, however it spells them. */
function variantsOf(schema) {
  if (typeof schema === "boolean") return schema ? [{}] : [];
  const { anyOf, oneOf, enum: values, ...rest } = schema;
  if (anyOf ?? oneOf) return (anyOf ?? oneOf).flatMap((each) => variantsOf({ ...rest, ...each }));
  if (values)
    return values.map((value) =>
      value === null ? { type: "null" } : { ...rest, type: typeof value, const: value },
    );
  return [rest.type].flat().map((type) => (type === "null" ? { type } : { ...rest, type }));
}

function covers(wide, narrow) {
  const hasType =
    [undefined, narrow.type].includes(wide.type) || (wide.type === "number" && narrow.type === "integer");
  return hasType && (!("const" in wide) || wide.const === narrow.const);
}

function narrowings(old, now, at) {
  const tighter = [
    ...FLOORS.filter((key) => now[key] > (old[key] ?? -Infinity) && !isImplied(key, old, now)),
    ...CEILINGS.filter((key) => now[key] < (old[key] ?? Infinity) && !isImplied(key, old, now)),
    ...otherKeywords(old, now, Object.keys(now)),
  ];
  return [
    ...tighter.map((key) => `${at} has a new or tighter ${key}`),
    ...(now.required ?? []).flatMap((key) =>
      old.required?.includes(key) ? [] : `${at}.${key} is now required`,
    ),
    ...eachKept(old.properties, now.properties, `${at}.`, inputBreaks),
    ...["items", "propertyNames", "additionalProperties"].flatMap((key) =>
      now[key] === undefined ? [] : inputBreaks(old[key] ?? true, now[key], `${at} (${key})`),
    ),
  ];
}

/** A bound that is spelled another way, and is no tighter. */
function isImplied(key, old, now) {
  if (key === "minimum") return now.minimum <= old.exclusiveMinimum;
  if (key === "maximum") return now.maximum >= old.exclusiveMaximum;
  if (key === "exclusiveMinimum") return now.exclusiveMinimum < old.minimum;
  return key === "exclusiveMaximum" && now.exclusiveMaximum > old.maximum;
}

function losses(old, now, at) {
  const isOptional = (key) => now.properties?.[key] && !now.required?.includes(key);
  return [
    ...otherKeywords(old, now, Object.keys(old)).map((key) => `${at} has lost its ${key}`),
    ...(old.required ?? []).filter(isOptional).map((key) => `${at}.${key} may now be missing`),
    ...eachKept(old.properties, now.properties, `${at}.`, outputBreaks),
    ...["items", "additionalProperties"].flatMap((key) =>
      old[key] ? outputBreaks(old[key], now[key] ?? true, `${at} (${key})`) : [],
    ),
  ];
}

/** Such as `pattern` and `format`. What cannot be reasoned about must stay as it is. */
function otherKeywords(old, now, keys) {
  return keys.filter((key) => !UNDERSTOOD.has(key) && !isDeepStrictEqual(old[key], now[key]));
}

/** Each entry of `before` must be in `after`, and pass `compare`. */
export function eachKept(before, after, prefix, compare) {
  return Object.entries(before ?? {}).flatMap(([key, old]) =>
    Object.hasOwn(after ?? {}, key) ? compare(old, after[key], prefix + key) : `${prefix}${key} is gone`,
  );
}

function fewest(lists) {
  return lists.toSorted((a, b) => a.length - b.length)[0];
}

function nameOf(variant) {
  return "const" in variant ? JSON.stringify(variant.const) : (variant.type ?? "anything");
}
