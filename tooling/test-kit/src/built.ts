import { fileURLToPath } from "node:url";

/** The argv that starts one of the programs of the build, such as the runner. */
export function builtProgram(name) {
  const file = name === "runner" ? "runner/runner.cjs" : `${name}.js`;
  return [process.execPath, fileURLToPath(new URL(`../../../apps/cli/dist/${file}`, import.meta.url))];
}
