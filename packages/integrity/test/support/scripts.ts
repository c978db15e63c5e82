import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { builtProgram } from "@warden/test-kit";
import { build } from "tsup";
import { afterAll, beforeAll } from "vitest";

const CACHE = path.resolve(import.meta.dirname, "../../../../node_modules/.cache");

/** Bundles scripts/NAME.ts as the product is bundled, and gives the command that runs each, and the built verifier. */
export function useScripts(...names) {
  const commands = { verifier: builtProgram("verifier") };
  let outDir = "";
  beforeAll(async () => {
    fs.mkdirSync(CACHE, { recursive: true });
    outDir = fs.mkdtempSync(path.join(CACHE, "integrity-"));
    await build({
      entry: names.map((name) => path.join(import.meta.dirname, "scripts", `${name}.ts`)),
      outDir,
      format: "esm",
      outExtension: () => ({ js: ".mjs" }),
      config: false,
      silent: true,
      noExternal: [/^(?!(level|fs-ext)$)/],
      external: ["level", "fs-ext"],
    });
    for (const name of names) commands[name] = [process.execPath, path.join(outDir, `${name}.mjs`)];
  });
  afterAll(() => fs.rmSync(outDir, { recursive: true, force: true }));
  return commands;
}

export function run([program, ...args], ...more) {
  return new Promise((resolve) => {
    const env = { PATH: process.env.PATH };
    execFile(program, [...args, ...more], { env, maxBuffer: 1 << 26 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, signal: error?.signal ?? null, stdout, stderr }),
    );
  });
}
