import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export const lines = (text) => text.split("\n").filter(Boolean);

export const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");

/** Shell code that waits until the test creates `file`. */
export const awaitFile = (file) => `until [ -e '${file}' ]; do sleep 0.05; done`;

export function filesIn(dir) {
  const all = fs.readdirSync(dir, { recursive: true }).map((name) => path.join(dir, name));
  return all.filter((file) => fs.lstatSync(file, { throwIfNoEntry: false })?.isFile()).sort();
}

/** Equal only if no byte below `dir` has changed. */
export function fingerprint(dir) {
  const hashOf = (file) => createHash("sha256").update(fs.readFileSync(file)).digest("hex");
  return Object.fromEntries(filesIn(dir).map((file) => [path.relative(dir, file), hashOf(file)]));
}

export function writeScript(file, body) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

/** Writes files under a folder, by their relative paths. Anything but text is written as JSON. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
  }
}
