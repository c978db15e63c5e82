import type { IncomingMessage } from "node:http";
import { abridge, badInput, decodeText, WardenError } from "@warden/base";
import { HEADERS, LIMITS, type Problem } from "@warden/protocol";
import { BatchBody, DispatchBody, IdempotencyHeader, PlanBody } from "@warden/protocol/api/requests";
import { check, describeProblem } from "@warden/protocol/schemas/explain-issue";
import { loosen } from "@warden/protocol/schemas/loosen";
import { NewSchedule } from "@warden/protocol/schemas/schedule";
import type { ZodType } from "zod";
import { readBody } from "./read-body.ts";

const SEE_SCHEMA = "correct that; `--help` and /api/v1/openapi.json say what is accepted";
const LARGE_BODY_CHARACTERS = 64 * 1024;
/** These are read loosely. Elsewhere a null may stand for a guard that its sender failed to fill in, such as `head`. */
const RUN_BODIES = new Set<ZodType>([DispatchBody, BatchBody, PlanBody, NewSchedule]);

export function parseQuery(schema: ZodType, query: Record<string, string[]>): unknown {
  const given = Object.entries(query).flatMap(([name, [value, ...more]]) => {
    if (more.length > 0) throw badInput(`the query has "${abridge(name, 60)}" more than once`, SEE_SCHEMA);
    // `?state=&limit=` asks for the defaults.
    return value === "" ? [] : [[name, value]];
  });
  return parse(schema, Object.fromEntries(given), "the query");
}

export function checkIdempotencyKey({ headers }: IncomingMessage): void {
  const key = headers[HEADERS.idempotencyKey];
  if (key) parse(IdempotencyHeader, { "Idempotency-Key": key }, "the headers");
}

export async function parseBody(schema: ZodType, request: IncomingMessage): Promise<unknown> {
  const text = decodeText(await readBody(request), "the body");
  let body: unknown;
  try {
    body = text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    // The parser's own message quotes the body, which may hold secrets.
    throw badInput("the body is not valid JSON", SEE_SCHEMA);
  }
  const isLarge = text.length > LARGE_BODY_CHARACTERS;
  if (isLarge) refuseWideObjects(body, []);
  const checked = check(schema, body, isLarge);
  if (checked.ok) return checked.value;
  if (!RUN_BODIES.has(schema)) throw complaint(checked.problem, "the body");
  return parse(schema, loosen(schema, body), "the body", isLarge);
}

/** zod counts an object's keys only after it has looked at each. None may have more than an environment, as in `runs[0].env`. */
function refuseWideObjects(value: unknown, path: PropertyKey[]): void {
  if (typeof value !== "object" || value === null || path.length > 3) return;
  if (Array.isArray(value)) {
    for (const [index, item] of value.slice(0, LIMITS.batchRuns).entries())
      refuseWideObjects(item, [...path, index]);
    return;
  }
  const keys = Object.keys(value);
  if (keys.length > LIMITS.variables)
    throw complaint(
      { path, text: `must hold at most ${LIMITS.variables} names`, isPastLimit: true },
      "the body",
    );
  for (const key of keys) refuseWideObjects(Reflect.get(value, key), [...path, key]);
}

function parse(schema: ZodType, input: unknown, whole: string, isLarge = false): unknown {
  const checked = check(schema, input, isLarge);
  if (checked.ok) return checked.value;
  throw complaint(checked.problem, whole);
}

function complaint(problem: Problem, whole: string): WardenError {
  const [list, index, ...path] = problem.path;
  const nextStep = nextStepFor(problem);
  return list === "runs" && typeof index === "number"
    ? new WardenError("bad_input", describeProblem({ ...problem, path }, "a run"), nextStep, { index })
    : badInput(describeProblem(problem, whole), nextStep);
}

function nextStepFor({ isPastLimit, text }: Problem): string {
  if (!isPastLimit) return SEE_SCHEMA;
  return /iB|bytes/.test(text)
    ? "make it smaller; long input can go in a file for the run to read"
    : "make it smaller";
}
