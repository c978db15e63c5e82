import type { IncomingMessage } from "node:http";
import {
  check,
  decodeText,
  describeProblem,
  formatSize,
  LIMITS,
  type Problem,
  WardenError,
} from "@warden/protocol";
import type { ZodType } from "zod";

const SEE_SCHEMA = "correct that; `--help` and /api/v1/openapi.json say what is accepted";

export function parseQuery(schema: ZodType, query: Record<string, string>): unknown {
  // `?state=&limit=` asks for the defaults.
  const given = Object.entries(query).filter(([, value]) => value !== "");
  return parse(schema, Object.fromEntries(given), "the query");
}

export async function parseBody(schema: ZodType, request: IncomingMessage): Promise<unknown> {
  const text = decodeText(await readBody(request), "the body");
  let body: unknown;
  try {
    body = text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    // The parser's own message quotes the body, which may hold secrets.
    throw new WardenError("bad_input", "the body is not valid JSON", SEE_SCHEMA);
  }
  return parse(schema, body, "the body");
}

function parse(schema: ZodType, input: unknown, whole: string): unknown {
  const checked = check(schema, input);
  if (checked.ok) return checked.value;
  throw complaint(checked.problem, whole);
}

function complaint(problem: Problem, whole: string): WardenError {
  const [list, index, ...path] = problem.path;
  return list === "runs" && typeof index === "number"
    ? new WardenError("bad_input", describeProblem({ ...problem, path }, "a run"), SEE_SCHEMA, { index })
    : new WardenError("bad_input", describeProblem(problem, whole), SEE_SCHEMA);
}

// Past the limit the rest is read and dropped: a client that is cut off while sending never sees the 413.
const DRAIN_LIMIT_BYTES = 32 * LIMITS.bodyBytes;

async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  if (Number(request.headers["content-length"]) > DRAIN_LIMIT_BYTES) throw tooLarge();
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= LIMITS.bodyBytes) chunks.push(chunk);
    if (size > DRAIN_LIMIT_BYTES) break;
  }
  if (size > LIMITS.bodyBytes) throw tooLarge();
  return Buffer.concat(chunks);
}

function tooLarge(): WardenError {
  return new WardenError(
    "too_large",
    `the request is larger than the limit of ${formatSize(LIMITS.bodyBytes)}`,
    "split a batch into several, or put long input in a file for the run to read",
  );
}
