import { abridge, closestHint } from "@warden/base";
import * as z from "zod";
import { schemaAt } from "./loosen.ts";

export interface Problem {
  path: PropertyKey[];
  /** Says what is wrong with the value at `path`. */
  text: string;
  isPastLimit?: boolean;
}

export type Checked<Value> = { ok: true; value: Value } | { ok: false; problem: Problem };

/** Parses, and puts the first complaint in words. `abortEarly` is for input so large that it could hold millions. */
export function check<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  abortEarly = false,
): Checked<z.output<Schema>> {
  const options = { reportInput: true, abortEarly };
  const result = schema.safeParse(input, options);
  if (result.success) return { ok: true, value: result.data };
  const { issues } = result.error;
  // A misspelt key also leaves something missing, and is the more useful of the two to hear about.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (!issue) throw result.error;
  return { ok: false, problem: explain(issue, schema) };
}

/** Every complaint, in words. */
export function listProblems(schema: z.ZodType, input: unknown): Problem[] {
  const issues = schema.safeParse(input, { reportInput: true }).error?.issues ?? [];
  const problems = issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => explain({ ...issue, keys: [key] }, schema))
      : explain(issue, schema),
  );
  // Two rules for one value may share their words.
  return [...new Map(problems.map((problem) => [describeProblem(problem, ""), problem])).values()];
}

export function describeProblem({ path, text }: Problem, whole: string): string {
  // Alone, a key that is not a plain word needs no brackets to set it apart.
  const place = z.core.toDotPath(path).replace(/^\["([^"]*)"\]$/, "$1");
  return `${path.length > 0 ? `"${abridge(place, 200)}"` : whole} ${text}`;
}

function explain(issue: z.core.$ZodIssue, schema: z.ZodType): Problem {
  const { path } = issue;
  switch (issue.code) {
    case "unrecognized_keys": {
      const [key = ""] = issue.keys;
      const hint = sectionHint(key, schema, path) ?? closestHint(key, keysAt(schema, path));
      return {
        path: [...path, key],
        text: `is not a known key${hint}`,
      };
    }
    case "invalid_type":
      if (issue.input === undefined) return { path, text: "is missing" };
      return {
        path,
        text: `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${kindOf(issue.input)}`,
      };
    case "invalid_value": {
      const { input, values } = issue;
      if (input === undefined) return { path, text: "is missing" };
      const given = typeof input === "object" ? kindOf(input) : abridge(JSON.stringify(input), 60);
      return { path, text: `must be ${values.join(" or ")}, not ${given}` };
    }
    case "too_small":
      if (issue.origin === "string" || issue.origin === "array") return { path, text: "must not be empty" };
      return { path, text: `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}` };
    case "too_big": {
      const unit = SIZE_UNITS[issue.origin];
      return { path, text: `must be at most ${issue.maximum}${unit ?? ""}`, isPastLimit: unit !== undefined };
    }
    case "custom":
      return { path, text: issue.message, isPastLimit: issue.params?.isLimit === true };
    case "invalid_union": {
      // If the value has the type of one member of the union, that member's complaint is the most useful.
      const [fitting] =
        issue.errors.find(([first]) => first?.code !== "invalid_type" || first.path.length > 0) ?? [];
      return fitting
        ? explain({ ...fitting, path: [...path, ...fitting.path] }, schema)
        : { path, text: issue.message };
    }
    case "invalid_key":
      return { path, text: issue.issues[0]?.message ?? issue.message };
    default:
      return { path, text: issue.message };
  }
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const SIZE_UNITS: Record<string, string> = { string: " characters long", array: " items long" };

// This names only the kind of a value, because the value itself may be a secret.
function kindOf(value: unknown): string {
  if (value === null || typeof value === "boolean") return String(value);
  // A query's text that is not a number has been coerced to NaN.
  if (Number.isNaN(value)) return "text";
  if (typeof value === "number" && !Number.isInteger(value)) return "a fraction";
  return TYPE_NAMES[Array.isArray(value) ? "array" : typeof value] ?? typeof value;
}

/** For a key that belongs one level down, and was written with a dot or without its indentation. */
function sectionHint(key: string, schema: z.ZodType, path: PropertyKey[]): string | null {
  const has = (section: string, inner: string): boolean => keysAt(schema, [...path, section]).includes(inner);
  const [first = "", second = ""] = key.split(".");
  if (has(first, second)) return `; put "${second}" inside "${first}"`;
  const sections = keysAt(schema, path).filter((section) => has(section, key));
  return sections.length > 0 ? `; put it inside "${sections.join('" or "')}"` : null;
}

function keysAt(schema: z.core.$ZodType, path: PropertyKey[]): string[] {
  const found = schemaAt(schema, path);
  return found instanceof z.ZodObject ? Object.keys(found.shape) : [];
}
