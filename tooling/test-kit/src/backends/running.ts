import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { scriptOf, variableOf } from "../../../testbed/backends.mjs";

/** The folder of a back end that `npm run test:backends` has started for this file. There is no default. */
export function folderOf(name) {
  const folder = process.env[variableOf(name)];
  if (folder) return folder;
  throw new Error(
    `${name} is not up: put "${name}" in this file's name, and use \`npm run test:backends -- FILE\``,
  );
}

export function scriptCall(name, args) {
  return [scriptOf(name), args, { env: { ...process.env, STATE: folderOf(name) } }];
}

/** Resolves to the output of the back end's script, and rejects if it fails. */
export async function runScript(name, args, input = "") {
  const running = promisify(execFile)(...scriptCall(name, args));
  running.child.stdin.on("error", () => {}).end(input);
  return (await running).stdout.trim();
}
