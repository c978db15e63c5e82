import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const DIST = path.join(import.meta.dirname, "../dist");

function loadsZod(name) {
  const code = fs.readFileSync(path.join(DIST, name), "utf8");
  const imports = [...code.matchAll(/(?:from|^import) "\.\/(.+)";$/gm)];
  return /^\/\/ .*node_modules\/zod\//m.test(code) || imports.some(([, chunk]) => loadsZod(chunk));
}

test("the command line and the verifier do not load zod", () => {
  expect(["main.cjs", "verifier.js", "daemon.js"].filter(loadsZod)).toEqual(["daemon.js"]);
});
