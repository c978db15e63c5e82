import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratchDir } from "@warden/test-kit";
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
    const said = inRunner(`
      require("./${chunk}.cjs");
      fs.writeSync(1, JSON.stringify({ files: Object.keys(require.cache), builtins: process.moduleLoadList }));`);
    const { files, builtins } = JSON.parse(said);
    const code = files.map((file) => fs.readFileSync(file, "utf8")).join("\n");
    const harnesses = [...code.matchAll(/^\/\/ .*harnesses\/src\/(\w+)\/conversation\.ts$/gm)];

    expect(code).not.toMatch(/^\/\/ .*node_modules\/zod\//m);
    expect(harnesses.map(([, name]) => name)).toEqual(chunk === "open-gateway" ? [] : [chunk]);
    expect(builtins).not.toContain("NativeModule crypto");
  },
);

test("each chunk of the runner loads, and its Docker client reaches an engine", () => {
  const socketPath = JSON.stringify(path.join(scratchDir(), "engine.sock"));
  const said = inRunner(`
    for (const name of fs.readdirSync(".")) if (name.endsWith(".cjs")) require("./" + name);
    const Docker = require("./docker.cjs").default;
    require("node:http").createServer((request, response) => response.end(request.url)).listen(${socketPath}, async () => {
      fs.writeSync(1, await new Docker({ socketPath: ${socketPath} }).ping());
      process.exit();
    });`);
  expect(said).toBe("/_ping");
});

/** Runs the script in a runner that is to renew a login, but is never told which, so that it loads nothing more itself. */
function inRunner(script) {
  const start = `const fs = require("node:fs");
    const stdin = new (require("node:stream").PassThrough)();
    Object.defineProperty(process, "stdin", { value: stdin });
    process.argv[2] = "--renew";
    require("./runner.cjs");`;
  const options = {
    cwd: path.join(DIST, "runner"),
    env: {},
    input: start + script,
    encoding: "utf8",
  } as const;
  return execFileSync(process.execPath, ["-"], options);
}
