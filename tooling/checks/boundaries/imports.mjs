import fs from "node:fs";
import path from "node:path";
import { parseSync, Visitor } from "oxc-parser";
import { sourceFiles, workspaceFolders } from "../../lib/files.mjs";

/**
 * Every import in the product's source, as `{file, line, target}`. Paths are relative to `root`.
 * `target` is a path for the project's own code, the bare name for a library, and null if it is computed.
 */
export function readImports(root) {
  const folders = workspaceFolders(root);
  const folderByName = new Map([["@warden/test-kit", "tooling/test-kit"]]);
  for (const folder of folders) {
    folderByName.set(JSON.parse(fs.readFileSync(path.join(root, folder, "package.json"))).name, folder);
  }

  function resolve(specifier, file) {
    const [, name, rest] = /(?:^|node_modules\/)(@warden\/[^/]+)(.*)/.exec(specifier) ?? [];
    if (folderByName.has(name)) return path.join(folderByName.get(name), rest);
    if (!/^[./]/.test(specifier)) return specifier;
    return path.relative(root, path.resolve(path.dirname(file), specifier));
  }

  return folders
    .flatMap((folder) => sourceFiles(path.join(root, folder)))
    .filter((file) => /\.[cm]?[jt]sx?$/.test(file))
    .flatMap((file) =>
      specifiersIn(file).map(({ specifier, line }) => ({
        file: path.relative(root, file),
        line,
        target: specifier === null ? null : resolve(specifier, file),
      })),
    );
}

function specifiersIn(file) {
  const text = fs.readFileSync(file, "utf8");
  const { program, errors } = parseSync(file, text);
  if (errors.length > 0) throw new Error(`cannot parse ${file}: ${errors[0].message}`);

  const nodes = [];
  const addSource = ({ source }) => source && nodes.push(source);
  new Visitor({
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    TSImportType: addSource,
    TSExternalModuleReference: ({ expression }) => nodes.push(expression),
    CallExpression: (call) => isRequire(call) && nodes.push(call.arguments[0]),
  }).visit(program);
  return nodes.map((node) => ({
    specifier: textOf(node),
    line: text.slice(0, node.start).split("\n").length,
  }));
}

// The function that createRequire gives may have any name.
function isRequire({ callee, arguments: [first] }) {
  if (first === undefined) return false;
  return (
    callee.name === "require" ||
    callee.callee?.name === "createRequire" ||
    textOf(first)?.startsWith("@warden/")
  );
}

function textOf(node) {
  if (node.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0].value.cooked;
  return node.type === "Literal" && typeof node.value === "string" ? node.value : null;
}
