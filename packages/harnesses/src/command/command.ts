import path from "node:path";
import { COMMAND_HARNESS } from "@warden/protocol";
import { sdkAccount } from "../fronting/by-variables.ts";
import type { Assignment, Harness, Invocation } from "../harness.ts";
import { fillPlaceholders, PROMPT_FILE, promptProblem } from "./placeholders.ts";

const FILE_NAME = "prompt.md";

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
    caps: true,
    attachments: "files",
    plan: false,
  },
  markers: [],
  account: sdkAccount,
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
