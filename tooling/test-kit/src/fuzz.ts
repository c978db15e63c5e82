import fc from "fast-check";

const TIMES = Number(process.env.WARDEN_FUZZ_TIMES ?? 1);
const SEED = Number(process.env.WARDEN_FUZZ_SEED ?? 1);

/** Checks a property on `runs` seeded inputs, or on WARDEN_FUZZ_TIMES as many. */
export function holds(property, runs = 100) {
  return fc.assert(property, { seed: SEED, numRuns: runs * TIMES });
}

/** `{ value }`, or `{ error }` if it throws. */
export function outcomeOf(work) {
  try {
    return { value: work() };
  } catch (error) {
    return { error };
  }
}

export const anyText = fc.string({
  unit: fc.oneof(fc.string({ minLength: 1, maxLength: 1 }), oddCharacter()),
});

/** What a careless reader of JSON trips on. */
export const oddValue = fc.oneof(
  fc.constantFrom(null, true, "", "7", "__proto__", "constructor", [], [null], {}, { toString: 0 }),
  fc.constantFrom([{ toString: 0 }], 0, -1, 0.5, -1e9, 2 ** 31, 2 ** 53, 1e308, -1e308),
  anyText,
  fc.jsonValue({ maxDepth: 2 }),
);

/** `bytes` with bits flipped, and stretches lost, zeroed, repeated or put in. */
export function mutatedBytes(bytes) {
  const edit = fc.record({
    kind: fc.constantFrom(...Object.keys(EDITS)),
    at: place(),
    length: fc.integer({ min: 1, max: 600 }),
    text: anyText,
  });
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce((before, { kind, at, ...rest }) => {
      const start = at % (before.length || 1);
      return Buffer.concat([before.subarray(0, start), ...EDITS[kind](before.subarray(start), rest)]);
    }, Buffer.from(bytes)),
  );
}

const EDITS = {
  flip: (rest, { length }) => [
    rest.subarray(0, 1).map((byte) => byte ^ (1 << (length % 8))),
    rest.subarray(1),
  ],
  lose: (rest, { length }) => [rest.subarray(length)],
  zero: (rest, { length }) => [rest.subarray(0, length).map(() => 0), rest.subarray(length)],
  repeat: (rest, { length }) => [rest.subarray(0, length), rest],
  insert: (rest, { text }) => [Buffer.from(text), rest],
  end: () => [],
};

/** A copy of JSON data in which a few values, at any depth, are gone or odd. */
export function mutatedJson(value, maxEdits = 3) {
  const paths = pathsIn(value);
  const edit = fc.tuple(
    place().map((at) => paths[at % paths.length]),
    fc.option(oddValue, { nil: undefined }),
  );
  return fc
    .array(edit, { minLength: 1, maxLength: maxEdits })
    .map((edits) => edits.reduce((before, [path, odd]) => replaced(before, path, odd), value))
    .map((mutated) => JSON.parse(JSON.stringify(mutated)));
}

/** A function that cuts bytes or text into chunks. */
export const cutting = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 }).map((sizes) => (whole) => {
  const chunks = [];
  for (let start = 0; start < whole.length; start += chunks.at(-1).length)
    chunks.push(whole.slice(start, start + sizes[chunks.length % sizes.length]));
  return chunks;
});

// fast-check favours small numbers, which would leave the end of a sample alone.
function place() {
  return fc.noBias(fc.nat());
}

function oddCharacter() {
  return fc.constantFrom(..."\0\n\r\t\x1b\x7f\x85\u2028\ufeff\ufffd\u202e\"'\\é語😀");
}

function pathsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) => [
    [key],
    ...pathsIn(each).map((path) => [key, ...path]),
  ]);
}

function replaced(value, [key, ...rest], odd) {
  if (key === undefined) return odd;
  if (typeof value !== "object" || value === null) return value;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: replaced(value[key], rest, odd),
  });
}
