import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { Plugin } from "./plugin.ts";

// tsup runs in this package's folder.
const SOURCE = path.resolve("src");
const DYNAMIC_IMPORT = /\bimport\("(?!node:)([^"]+)"\)/g;

/**
 * The command line starts from one CommonJS file, since Node's ES module loader takes as long as a whole `warden ls`
 * may. What it loads with `import()` stays out of that file: each such module is an entry of the ES bundle.
 */
export function lazyEntries(): Record<string, string> {
  const files = fs.readdirSync(SOURCE, { recursive: true, encoding: "utf8" });
  const entries = files
    .filter((name) => name.endsWith(".ts"))
    .map((name) => path.join(SOURCE, name))
    .flatMap((file) =>
      [...fs.readFileSync(file, "utf8").matchAll(DYNAMIC_IMPORT)].map(([, specifier = ""]) => [
        entryName(file, specifier),
        createRequire(file).resolve(specifier),
      ]),
    );
  return Object.fromEntries(entries);
}

export const leaveLazyModulesOut: Plugin = {
  name: "leave-lazy-modules-out",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ kind, importer, path: specifier }) =>
      kind === "dynamic-import" && importer.startsWith(SOURCE) && !specifier.startsWith("node:")
        ? { path: `./${entryName(importer, specifier)}.js`, external: true }
        : null,
    );
  },
};

function entryName(importer: string, specifier: string): string {
  const name = specifier.startsWith(".")
    ? path.relative(SOURCE, path.resolve(importer, "..", specifier))
    : specifier;
  return `lazy-${name.replace(/^@warden\/|\.ts$/g, "").replaceAll("/", "-")}`;
}
