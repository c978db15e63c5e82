import { asText } from "../common/fields.ts";
import { findReserved } from "../common/reserved-arguments.ts";
import type { Assignment, Harness, Invocation, PriceInquiry } from "../harness.ts";
import { findPrice } from "../prices.ts";
import { codexAccount } from "./account/account.ts";
import { keyWithoutGateway } from "./account/key-provider.ts";
import { CODEX_ARGUMENTS } from "./arguments.ts";
import { trustFromCheckout } from "./checkout.ts";
import { overrideArguments, readConfig } from "./config.ts";
import { CodexConversation } from "./conversation.ts";
import { codexInteractive } from "./interactive/invocation.ts";

export const codex: Harness = {
  name: "codex",
  program: "codex",
  installHint: "install Codex with `npm install -g @openai/codex`",
  testedVersion: "0.177.3",
  capabilities: {
    send: true,
    questions: true,
    resume: true,
    cost: "tokens",
    caps: true,
    attachments: "images",
    plan: true,
  },
  findReserved: (args) => findReserved(args, CODEX_ARGUMENTS),
  markers: [
    "CODEX_APPLY_PATCH_PRESERVE_LINE_ENDINGS",
    "CODEX_CI",
    "CODEX_MANAGED_BY_NPM",
    "CODEX_MANAGED_PACKAGE_ROOT",
    "CODEX_SANDBOX",
    "CODEX_SANDBOX_NETWORK_DISABLED",
    "CODEX_SESSION_ID",
    "CODEX_THREAD_ID",
    "CODEX_TOOL_CALL_ID",
    "CODEX_VERSION",
  ],
  account: codexAccount,
  async findUnpriced(inquiry) {
    const model = inquiry.model ?? configuredModel(inquiry);
    return findPrice(model, inquiry.prices) ? null : model;
  },
  interactive: codexInteractive,
  headless: {
    invocation: headlessInvocation,
    converse: (assignment, link) => new CodexConversation(assignment, link),
  },
};

function headlessInvocation(assignment: Assignment): Invocation {
  const { projects, hookState } = trustFromCheckout(assignment);
  const trust = assignment.checkout ? { projects, "hooks.state": hookState } : {};
  const settings = { ...trust, ...keyWithoutGateway(assignment.env) };
  // `codex exec` cannot be steered or asked, and tells its usage only at the end.
  return { args: ["app-server", ...overrideArguments(settings), ...assignment.userArgs], env: {}, files: {} };
}

/** The plain case only. The runner checks the model that Codex does choose, before its first request. */
function configuredModel({ env }: PriceInquiry): string | null {
  const config = readConfig(env);
  return config.profile === undefined ? asText(config.model) : null;
}
