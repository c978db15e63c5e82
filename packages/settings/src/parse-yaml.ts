import { badInput, messageOf, type WardenError } from "@warden/base";
import { type Document, type ErrorCode, isMap, isScalar, parseDocument, visit } from "yaml";

type Slip = [what: string, nextStep: string];

const ONE_A_LINE = "write each setting on a line of its own as `key: value`, with a space after the colon";
const NO_BREAK_SPACE: Slip = ["it is indented with a no-break space", "type ordinary spaces in its place"];
const STAR: Slip = ["a value begins with *", "put that value in quotes"];
/** The library's own words for these are meant for a programmer. */
const SLIPS: Partial<Record<ErrorCode, Slip>> = {
  TAB_AS_INDENT: ["it is indented with a tab", "indent with spaces"],
  DUPLICATE_KEY: ["a key is given a second time", "give that key only once, with all its contents below it"],
  MULTIPLE_DOCS: ["a second document begins", "remove that `---`"],
  MULTILINE_IMPLICIT_KEY: ["there is no key with a value", ONE_A_LINE],
};

/** Parses the text of a config file, which must be empty or hold keys. */
export function parseYaml(text: string, file: string): Document {
  function slipAt(offset: number, [what, nextStep]: Slip): WardenError {
    const line = text.slice(0, offset).split("\n").length;
    return badInput(`${file} is not valid YAML: ${what} at line ${line}`, nextStep);
  }
  const document = parseDocument(text, { merge: true, logLevel: "error" });
  const [error] = document.errors;
  const slip = error && SLIPS[error.code];
  if (error) throw slip ? slipAt(error.pos[0], slip) : notYaml(file, error);
  visit(document, {
    Alias(_key, alias) {
      if (!alias.resolve(document)) throw slipAt(alias.range?.[0] ?? 0, STAR);
    },
    // Text that is copied from a web page often has these, and YAML takes them for a part of the key.
    Pair(_key, { key }) {
      if (isScalar(key) && key.source?.startsWith("\u00a0"))
        throw slipAt(key.range?.[0] ?? 0, NO_BREAK_SPACE);
    },
  });
  const { contents } = document;
  const isEmpty = contents === null || (isScalar(contents) && contents.value === null);
  if (!isEmpty && !isMap(contents)) throw badInput(`${file} does not hold keys and values`, ONE_A_LINE);
  return document;
}

export function notYaml(file: string, error: unknown): WardenError {
  // The rest of the message quotes the file, which may hold secrets.
  const [what = ""] = messageOf(error).split("\n");
  return badInput(`${file} is not valid YAML: ${what.replace(/:$/, "")}`, "correct that line");
}
