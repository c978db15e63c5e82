import path from "node:path";
import { COMMAND_HARNESS } from "@warden/protocol";
import type { Account } from "../fronting/account.ts";
import type { Assignment, Harness, Invocation } from "../harness.ts";
import { fillPlaceholders, PROMPT_FILE, promptProblem } from "./placeholders.ts";

const FILE_NAME = "prompt.md";

/** warden knows nothing of the program's login, so a sandbox has only what the agent's `env` gives it. */
const NO_ACCOUNT: Account = {
  folder: { path: ".warden-agent", variable: "" },
  secretFiles: [],
  conversations: "sessions",
  sharedKeys: [],
  forSandbox: async () => ({
    routes: [],
    env: {},
    args: [],
    files: {},
    home: {},
    withheld: [],
    trustedHosts: [],
    quietHosts: [],
    exposed: null,
  }),
  forLocal: async () => null,
  login: { read: () => null, renew: async () => {} },
};

/** Any program that takes a prompt, works, and exits. */
export const command: Harness = {
  name: COMMAND_HARNESS,
  program: "",
  installHint: "install it, or correct the agent's `command` in config.yaml",
  testedVersion: "",
  capabilities: {
    send: false,
    questions: false,
    resume: false,
    cost: null,
    caps: false,
    attachments: "files",
    plan: false,
  },
  markers: [],
  account: NO_ACCOUNT,
  findUnpriced: async () => null,
  headless: { invocation },
};

function invocation({
  commandArgs,
  userArgs,
  prompt: task,
  instructions,
  scratchDir,
}: Assignment): Invocation {
  const prompt = instructions === null ? task : `${task}\n\n${instructions}`;
  const problem = promptProblem(commandArgs, prompt);
  if (problem !== null) throw new Error(`${problem}; put ${PROMPT_FILE} in the agent's \`command\` instead`);
  return {
    args: [...fillPlaceholders(commandArgs, prompt, path.join(scratchDir, FILE_NAME)), ...userArgs],
    env: {},
    files: { [FILE_NAME]: prompt },
  };
}
