import type { Harness } from "../harness.ts";
import { findPrice } from "../prices.ts";
import { anyAgent } from "./agents/any-agent.ts";
import { copilot } from "./agents/copilot.ts";
import { gemini } from "./agents/gemini.ts";
import { opencode } from "./agents/opencode/opencode.ts";
import { qwen } from "./agents/qwen.ts";
import { findReservedInAnySpelling } from "./arguments.ts";
import { AcpConversation } from "./conversation.ts";
import type { Profile } from "./profile.ts";

/** Drives whichever program an agent's `command` names. */
export const acp: Harness = harnessOf(anyAgent);

export const ACP_AGENTS: readonly Harness[] = [opencode, gemini, copilot, qwen].map(harnessOf);

function harnessOf(profile: Profile): Harness {
  const { name, program, installHint, testedVersion, markers, account } = profile;
  return {
    ...{ name, program, installHint, testedVersion, markers, account },
    capabilities: {
      send: true,
      questions: true,
      resume: true,
      cost: null,
      caps: true,
      attachments: "images",
      plan: profile.canPlan ?? false,
    },
    hidesProviderErrors: !profile.reportsErrors,
    findReserved: (args) => (profile.arguments ? findReservedInAnySpelling(args, profile.arguments) : null),
    findUnpriced: async ({ model, prices }) => (findPrice(model, prices) ? null : model),
    headless: {
      invocation(assignment) {
        const { commandArgs, userArgs, model, attachmentsDir } = assignment;
        const { args = [], env = {} } = profile.launch?.(assignment) ?? {};
        const start = commandArgs.length > 0 ? commandArgs : profile.startArgs;
        const choice = profile.hasModelFlag && model !== null ? ["--model", model] : [];
        const folder = profile.folderFlag && attachmentsDir ? [profile.folderFlag, attachmentsDir] : [];
        return { args: [...start, ...choice, ...folder, ...args, ...userArgs], env, files: {} };
      },
      converse: (assignment, link) => new AcpConversation(profile, assignment, link),
    },
  };
}
