import { badInput, decodeText, exactSize, messageOf, type WardenError } from "@warden/base";
import { LIMITS, NETWORKS, PERMISSION_MODES, RUNTIMES } from "@warden/protocol";
import { check, describeProblem } from "@warden/protocol/schemas/explain-issue";
import { PositiveDuration } from "@warden/protocol/schemas/fields";
import { loosen } from "@warden/protocol/schemas/loosen";
import { ProjectChange } from "@warden/protocol/schemas/project";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import * as z from "zod";

export const PROJECT_FILE = ".warden.yaml";

const { setup, check: checkCommand, copy, max_usd } = ProjectChange.shape;

/** What a repository may say for itself. */
const ProjectFile = z
  .strictObject({
    setup,
    check: checkCommand,
    copy,
    max_usd,
    timeout: PositiveDuration,
    permissions: z.enum(PERMISSION_MODES),
    runtime: z.enum(RUNTIMES),
    network: z.enum(NETWORKS),
  })
  .partial();
export type ProjectFile = z.output<typeof ProjectFile>;

export interface ParsedProjectFile {
  settings: ProjectFile;
  /** The settings of a project that it names, and that only the user can give. */
  leftOut: { key: string; line: number }[];
}

const USERS_OWN = Object.keys(ProjectChange.shape).filter(
  (key) => !(key in ProjectFile.shape) && key !== "caller",
);
const TEXTS = ["setup", "check", "copy"];

/** `where` says which copy of the file it is, for the errors. */
export function parseProjectFile(bytes: Buffer, where: string): ParsedProjectFile {
  if (bytes.length > LIMITS.configBytes) {
    const what = `${PROJECT_FILE} ${where} is larger than the limit of ${exactSize(LIMITS.configBytes)}`;
    throw badInput(what, "shorten it, and commit that");
  }
  // The library does not end a line at a lone CR, so a first comment would swallow the whole file.
  const text = decodeText(bytes, `${PROJECT_FILE} ${where}`).replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { merge: true, logLevel: "error", prettyErrors: false, lineCounter });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const faultAt = (offset: number, what: string): WardenError =>
    badInput(
      `${PROJECT_FILE}, line ${lineAt(offset)}, ${where}: ${what}`,
      "correct that line and commit it; --include-dirty tries a correction that is not committed",
    );
  const [error] = document.errors;
  if (error) throw faultAt(error.pos[0], `it is not valid YAML: ${error.message}`);

  keepTextsAsTyped(document);
  const leftOut = USERS_OWN.filter((key) => isMap(document.contents) && document.has(key))
    .map((key) => ({ key, line: lineAt(offsetOf(document, [key])) }))
    .sort((a, b) => a.line - b.line);
  let written: unknown;
  try {
    // A key with nothing after it, as when its contents are commented out, is as good as none.
    written = document.toJS({
      reviver: (key, value) => (USERS_OWN.includes(String(key)) ? undefined : (value ?? undefined)),
    });
  } catch (thrown) {
    throw faultAt(
      firstAliasIn(document),
      `it is not valid YAML: ${messageOf(thrown)}; put a value that begins with * in quotes`,
    );
  }
  const checked = check(ProjectFile, loosen(ProjectFile, written ?? {}));
  if (checked.ok) return { settings: checked.value, leftOut };
  throw faultAt(offsetOf(document, checked.problem.path), describeProblem(checked.problem, "the whole"));
}

/** YAML would make the command `true` a boolean, and the folder `007` a number. */
function keepTextsAsTyped(document: Document): void {
  for (const key of isMap(document.contents) ? TEXTS : []) {
    const node = document.get(key, true);
    for (const each of isSeq(node) ? node.items : [node])
      if (isScalar(each) && each.value !== null && typeof each.value !== "string") each.value = each.source;
    if (key === "copy" && isScalar(node) && node.value !== null)
      document.set(key, document.createNode([node]));
  }
}

/** Where the key or the item at `path` is written, or else the nearest thing above it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const [above, last] = [path.slice(0, -1), path.at(-1)];
  const parent = document.getIn(above, true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === last)?.key
    : isSeq(parent) && parent.items[Number(last)];
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, above);
}

/** An alias with no anchor is found only when the document is read. A glob such as `*.env` is one. */
function firstAliasIn(document: Document): number {
  let offset: number | undefined;
  visit(document, {
    Alias(_key, alias) {
      if (!alias.resolve(document)) offset ??= alias.range?.[0];
    },
  });
  return offset ?? 0;
}
