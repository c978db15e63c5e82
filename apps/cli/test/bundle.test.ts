import { execFileSync } from "node:child_process";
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

test.each(["claude", "codex", "pi", "open-gateway"])(
  "a runner that loads %s has neither zod, another harness nor Node's crypto",
  (chunk) => {
    // In this mode the runner first waits for its input, so it has loaded only what it starts with.
    const script = `process.argv[2] = "--renew";
      require("./runner.cjs");
      require("./${chunk}.cjs");
      const loaded = { files: Object.keys(require.cache), builtins: process.moduleLoadList };
      require("node:fs").writeSync(1, JSON.stringify(loaded));
      process.exit();`;
    const options = { cwd: path.join(DIST, "runner"), env: {}, input: script, encoding: "utf8" } as const;
    const { files, builtins } = JSON.parse(execFileSync(process.execPath, ["-"], options));
    const code = files.map((file) => fs.readFileSync(file, "utf8")).join("\n");
    const harnesses = [...code.matchAll(/^\/\/ .*harnesses\/src\/(\w+)\/conversation\.ts$/gm)];

    expect(code).not.toMatch(/^\/\/ .*node_modules\/zod\//m);
    expect(harnesses.map(([, name]) => name)).toEqual(chunk === "open-gateway" ? [] : [chunk]);
    expect(builtins).not.toContain("NativeModule crypto");
  },
);
