import fs from "node:fs";
import path from "node:path";

const NOT_SOURCE = /^(node_modules|dist|test|\..*)$/;

/** The folder of each app and package, relative to `root`. */
export function workspaceFolders(root) {
  return ["apps", "packages"]
    .flatMap((group) => entriesOf(path.join(root, group)).map(({ name }) => `${group}/${name}`))
    .filter((folder) => fs.existsSync(path.join(root, folder, "package.json")));
}

/** The files of an app or package that go into the product: no tests, dependencies or build output. */
export function sourceFiles(dir) {
  return entriesOf(dir)
    .filter(({ name }) => !NOT_SOURCE.test(name))
    .flatMap((entry) => filesOf(dir, entry));
}

export function allFiles(dir) {
  return entriesOf(dir).flatMap((entry) => filesOf(dir, entry));
}

function filesOf(dir, entry) {
  const file = path.join(dir, entry.name);
  return entry.isDirectory() ? allFiles(file) : [file];
}

function entriesOf(dir) {
  return fs.existsSync(dir) ? fs.readdirSync(dir, { withFileTypes: true }) : [];
}
