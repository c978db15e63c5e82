import { findReserved } from "../common/reserved-arguments.ts";
import type { Assignment, Harness } from "../harness.ts";
import { piAccount } from "./account/account.ts";
import { PI_ARGUMENTS } from "./arguments.ts";
import { findUnpriced } from "./catalogue.ts";
import { trustFromCheckout } from "./checkout.ts";
import { PiConversation } from "./conversation.ts";
import { piInteractive } from "./interactive/invocation.ts";
import { readOnlyTools } from "./planning.ts";

export const pi: Harness = {
  name: "pi",
  program: "pi",
  installHint: "install Pi with `npm install -g @earendil-works/pi-coding-agent`, on Node 22.19 or later",
  testedVersion: "1.10.0",
  capabilities: {
    send: true,
    questions: false,
    resume: true,
    cost: "dollars",
    caps: true,
    attachments: "images",
    plan: true,
  },
  findReserved: (args) => findReserved(args, PI_ARGUMENTS),
  markers: [
    "AI_AGENT",
    "PI_CODING_AGENT",
    "PI_MODEL",
    "PI_PROVIDER",
    "PI_REASONING_LEVEL",
    "PI_SESSION_FILE",
    "PI_SESSION_ID",
  ],
  account: piAccount,
  findUnpriced,
  interactive: piInteractive,
  headless: {
    invocation(assignment) {
      const { args, files } = trustFromCheckout(assignment);
      const planning = readOnlyTools(assignment);
      return {
        args: [...headlessArgs(assignment), ...args, ...planning.args, ...assignment.userArgs],
        env: {},
        files: { ...files, ...planning.files },
      };
    },
    converse: (assignment, link) => new PiConversation(assignment, link),
  },
};

function headlessArgs({ model, instructions, resumeSession, hasMoved }: Assignment): string[] {
  return [
    ...["--mode", "rpc"],
    ...(model === null ? [] : ["--model", model]),
    ...(instructions === null ? [] : ["--append-system-prompt", instructions]),
    // A session belongs to its directory, and only a fork takes it to another.
    ...(resumeSession === null ? [] : [hasMoved ? "--fork" : "--session-id", resumeSession]),
  ];
}
