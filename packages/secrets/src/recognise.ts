import { unescape as unescapeUrl } from "node:querystring";
import { secrecyOf } from "./names.ts";
import { distinct, type Secret } from "./secret.ts";

// Anything shorter would match ordinary text.
const MIN_LENGTH = 8;
/** Settings, and the stand-ins of example files. To redact these would garble ordinary text and protect nothing. */
const ORDINARY =
  /^(disabled|required|optional|undefined|keychain|localhost|development|production|password|postgres|change[-_]?me|placeholder|x-oauth-basic|x+|\*+|<.*>|\$\{.*\}|\$\(.*|\$[A-Z_]+|your[-_][a-z_-]+)$/i;
// A key in base 64 can begin with a slash too, but hardly with a folder's name.
const PATH =
  /^(~|\.\.?|\/[a-z]{3,}|\/Users|\/Volumes|\/Library)\/|^[\w./-]+\.(json|pem|key|p12|pub|txt|ya?ml)$/;
const RANDOM = /^(?=.*\d)(?=.*[a-z])\S{16,}$/i;
const PEM_BOUNDARY = /^-----[A-Z ]+-----$/;

const URL_CREDENTIAL = /:\/\/([^\s/:@"']*)(?::([^\s/@"]+))?@/g;
const AUTHORIZATION = /\b(?:bearer|authorization\W{1,4}(?:basic|token)) +([\w.~+/=-]+)/gi;
const PARAMETER = /(?:^|[?&;,\s])([\w-]{1,64})(?:=|: )([^\s&;,"'#]+)/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----([^-]+)-----END/g;

/** The values of the variables that are named like secrets, and the credentials inside any other. */
export function secretsInEnvironment(env: Record<string, string | undefined>): Secret[] {
  return distinct(
    Object.entries(env).flatMap(([name, value = ""]) =>
      secretValues(name, value).map((each) => ({ name: `the variable ${name}`, value: each })),
    ),
  );
}

/** The credentials that show what they are by their form: in a URL, in a header, or as a private key. */
export function secretsInText(text: string, name: string): Secret[] {
  return credentialsIn(text)
    .filter(isWorthHiding)
    .map((value) => ({ name, value }));
}

/** What is secret in the value of a variable or a field. */
export function secretValues(name: string, given: string): string[] {
  const value = given.trim();
  if (value.length < MIN_LENGTH) return [];
  const fields = fieldsOfJson(value);
  const inside = fields
    ? fields.flatMap((field) => secretValues(...field))
    : [...credentialsIn(value), ...parametersIn(value)];
  if (!isSecret(name, value)) return inside.filter(isWorthHiding);
  // A key of several lines may be printed one line at a time.
  const lines = fields ? [] : linesOf(value);
  return [value, ...lines, ...inside].filter(isWorthHiding);
}

/** Each string of a JSON object or array, with the name of the field that holds it. Null for any other text. */
export function fieldsOfJson(text: string): [name: string, value: string][] | null {
  if (!/^\s*[{[]/.test(text)) return null;
  const fieldsOf = (name: string, value: unknown): [string, string][] => {
    if (typeof value === "string") return [[name, value]];
    if (Array.isArray(value)) return value.flatMap((each) => fieldsOf(name, each));
    return Object.entries(value ?? {}).flatMap((field) => fieldsOf(...field));
  };
  try {
    return fieldsOf("", JSON.parse(text));
  } catch {
    return null;
  }
}

function isSecret(name: string, value: string): boolean {
  const secrecy = secrecyOf(name);
  return (secrecy === "secret" || (secrecy === "likely" && RANDOM.test(value))) && !PATH.test(value);
}

function credentialsIn(text: string): string[] {
  // A token may stand in a URL as the user.
  const inUrls = [...text.matchAll(URL_CREDENTIAL)].flatMap(([, user = "", password = ""]) =>
    RANDOM.test(user) ? [user, password] : [password],
  );
  return [
    ...inUrls.flatMap((each) => [each, unescapeUrl(each)]),
    ...[...text.matchAll(AUTHORIZATION)]
      .map(([, token = ""]) => token)
      .filter((token) => /[\d=]/.test(token)),
    ...[...text.matchAll(PRIVATE_KEY)].flatMap(([, body = ""]) => linesOf(body.replaceAll("\\n", "\n"))),
  ];
}

/** These are the parts of a query, of a connection string, or of a list of headers or options. */
function parametersIn(text: string): string[] {
  return [...text.matchAll(PARAMETER)].flatMap(([, name = "", value = ""]) =>
    isSecret(name, value) ? [value] : [],
  );
}

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}

function isWorthHiding(value: string): boolean {
  return value.length >= MIN_LENGTH && !ORDINARY.test(value) && !PEM_BOUNDARY.test(value);
}
