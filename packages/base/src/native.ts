import { errnoOf, messageOf, WardenError } from "./errors.ts";

const REINSTALL = "reinstall warden with this Node (in a clone: delete node_modules, then `npm start`)";
const ALLOW_SCRIPT =
  "reinstall warden and let that module run its install script: drop --ignore-scripts, and from npm 12 on add --allow-scripts=fs-ext";

/** Runs `load`, which requires a native module, and says what to do if that fails. */
export function loadNative<Module>(name: string, load: () => Module): Module {
  try {
    return load();
  } catch (cause) {
    const [problem, nextStep] = explain(cause);
    throw new WardenError("internal", `the native module ${name} ${problem}`, nextStep, { cause });
  }
}

function explain(cause: unknown): [problem: string, nextStep: string] {
  const [said = ""] = messageOf(cause).split("\n");
  if (/NODE_MODULE_VERSION|undefined symbol|did not self-register|libnode/.test(messageOf(cause)))
    return [`was built for another version of Node than ${process.version}`, REINSTALL];
  if (errnoOf(cause) !== "MODULE_NOT_FOUND") return [`cannot be loaded: ${said}`, REINSTALL];
  return said.includes(".node'") ? ["has not been compiled", ALLOW_SCRIPT] : ["is missing", REINSTALL];
}
