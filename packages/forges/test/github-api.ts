import { readGitHubApi } from "@warden/test-kit";
import Ajv from "ajv";

const api = JSON.parse(readGitHubApi(), toJsonSchema);
const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(api, "github");
/** A path or query has only text, which this one reads as the type that the description gives. */
const forText = new Ajv({ strict: false, validateFormats: false, coerceTypes: true });

/** The description lists only some of each operation's refusals. */
const GENERAL_STATUSES = [401, 403, 404, 429, 502, 503];

/** Each way in which a request, or the reply to it, differs from GitHub's published description. */
export async function differencesFromGitHub(request: Request, response: Response): Promise<string[]> {
  const url = new URL(request.url);
  const found = findOperation(request.method.toLowerCase(), url.pathname.replace(/^\/api\/v3/, ""));
  const problems = found
    ? [
        ...parameterProblems(found.operation, { ...found.values, ...Object.fromEntries(url.searchParams) }),
        ...(await bodyProblems(found.operation, request)),
        ...(await replyProblems(found.operation, response)),
      ]
    : ["there is no such operation"];
  return problems.map((problem) => `${request.method} ${url.pathname}: ${problem}`);
}

/** The description's own example, as a start for a reply. */
export function exampleOf(name: string): Record<string, object> {
  return structuredClone(api.components.examples[name].value);
}

function findOperation(method: string, pathname: string) {
  for (const [template, operations] of Object.entries(api.paths)) {
    const pattern = template.replace(/\{([^}]+)\}/g, (_, name) => `(?<${name.replaceAll("-", "_")}>[^/]+)`);
    const match = operations[method] && new RegExp(`^${pattern}$`).exec(pathname);
    if (match) return { operation: operations[method], values: match.groups };
  }
  return null;
}

function parameterProblems(operation, values: Record<string, string>): string[] {
  const parameters = operation.parameters.map(resolve);
  const schema = {
    type: "object",
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  };
  return forText.validate(schema, values) ? [] : [`its parameters: ${forText.errorsText()}`];
}

async function bodyProblems(operation, request: Request): Promise<string[]> {
  const text = await request.text();
  const schema = operation.requestBody?.content["application/json"].schema;
  if (!schema) return text ? ["it takes no body"] : [];
  // GitHub ignores a misspelt field, which is still a mistake.
  return problemsOf("its body", { ...schema, additionalProperties: false }, JSON.parse(text));
}

async function replyProblems(operation, response: Response): Promise<string[]> {
  const { status } = response;
  // GitHub documents this for every read, and the description has it for only some.
  if (status === 304) return [];
  const described = resolve(operation.responses[status]);
  if (!described && !GENERAL_STATUSES.includes(status)) return [`it never answers ${status}`];
  const schema = described
    ? described.content?.["application/json"].schema
    : { $ref: "#/components/schemas/basic-error" };
  return schema ? problemsOf(`its ${status}`, schema, await response.json()) : [];
}

function problemsOf(what: string, schema: object, value: unknown): string[] {
  const anchored = JSON.parse(JSON.stringify(schema).replaceAll('"$ref":"#', '"$ref":"github#'));
  return ajv.validate(anchored, value) ? [] : [`${what}: ${ajv.errorsText()}`];
}

/** Ajv understands OpenAPI's `nullable` only beside a `type`, and not beside an `enum`. */
function toJsonSchema(_key: string, part) {
  if (typeof part?.nullable !== "boolean" || (part.type && !part.enum)) return part;
  const { nullable, ...schema } = part;
  return nullable ? { anyOf: [schema, { type: "null" }] } : schema;
}

function resolve(part) {
  const keys = part?.$ref?.split("/").slice(1);
  return keys ? keys.reduce((parent, key) => parent[key], api) : part;
}
