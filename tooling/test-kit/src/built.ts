import { fileURLToPath } from "node:url";

/** The argv that starts one of the programs of the build, such as the runner. */
export function builtProgram(name) {
  return [process.execPath, fileURLToPath(new URL(`../../../apps/cli/dist/${name}.js`, import.meta.url))];
}
