import { badInput, nestsDeeperThan, WardenError } from "@warden/base";
import { LIMITS, type RunSpecInput } from "@warden/protocol";

export interface Batch {
  specs: RunSpecInput[];
  /** Names the line that the daemon refused. */
  locate(error: unknown): unknown;
}

const NOTHING_DISPATCHED = "no run of the batch was dispatched";
const EXAMPLE = 'write one run a line, such as {"command": ["make", "test"]} or {"prompt": "fix the test"}';

/** `defaults` are the command line's options, which a line can override. The daemon checks the fields. */
export function parseBatch(text: string, source: string, defaults: RunSpecInput): Batch {
  const lines = text
    .split(/\r\n|\n|\r/)
    // Files that were joined with `cat` have a byte order mark at each seam, and trimming takes that too.
    .map((line, index) => ({ content: line.trim(), where: `${source}, line ${index + 1}` }))
    .filter(({ content }) => content !== "");
  if (lines.length === 0) throw badInput(`${source} holds no run`, EXAMPLE);
  if (lines.length > LIMITS.batchRuns) {
    const what = `${source} holds ${lines.length} runs, and a batch at most ${LIMITS.batchRuns}`;
    throw badInput(what, `split it, such as with \`split -l ${LIMITS.batchRuns}\`; ${NOTHING_DISPATCHED}`);
  }

  return {
    specs: lines.map(({ content, where }) => withDefaults(parseLine(content, where), defaults)),
    locate(error) {
      const where = error instanceof WardenError && lines[error.index ?? -1]?.where;
      if (!where) return error;
      return new WardenError(
        error.code,
        `${where}: ${error.message}`,
        `${error.nextStep}; ${NOTHING_DISPATCHED}`,
      );
    },
  };
}

function parseLine(content: string, where: string): RunSpecInput {
  const advice = content.startsWith("[") ? `${EXAMPLE}; \`jq -c '.[]'\` turns a list into lines` : EXAMPLE;
  const nextStep = `${advice}; ${NOTHING_DISPATCHED}`;
  if (nestsDeeperThan(content, LIMITS.batchDepth))
    throw badInput(`${where}: this is nested deeper than the limit of ${LIMITS.batchDepth} levels`, nextStep);
  let value: unknown;
  try {
    value = JSON.parse(content);
  } catch {
    throw badInput(`${where}: this is not valid JSON`, nextStep);
  }
  if (isObject(value)) return value;
  throw badInput(`${where}: this is not a JSON object`, nextStep);
}

function withDefaults(spec: RunSpecInput, defaults: RunSpecInput): RunSpecInput {
  // Null is the same as no key, so it does not lift a cap that the command line gave.
  const given = Object.entries(spec).filter(
    ([key, value]) => value !== null || !Object.hasOwn(defaults, key),
  );
  const merged: RunSpecInput = { ...defaults, ...Object.fromEntries(given) };
  if (defaults.env && isObject(spec.env)) merged.env = { ...defaults.env, ...spec.env };
  if (defaults.tags && Array.isArray(spec.tags)) merged.tags = [...defaults.tags, ...spec.tags];
  if (defaults.after && spec.after) merged.after = [defaults.after, spec.after].flat();
  return merged;
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
