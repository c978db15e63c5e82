import fs from "node:fs/promises";
import path from "node:path";
import { parse } from "smol-toml";
import { asText, type Fields } from "../common/fields.ts";
import type { Harness, PriceInquiry } from "../harness.ts";
import { findPrice } from "../prices.ts";
import { CodexConversation } from "./conversation.ts";
import { codexInteractive } from "./interactive/invocation.ts";
import { loginConfig } from "./login-config.ts";

export const codex: Harness = {
  name: "codex",
  program: "codex",
  installHint: "install Codex with `npm install -g @openai/codex`",
  testedVersion: "0.177.3",
  capabilities: { send: true, questions: true, resume: true, cost: "tokens" },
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
  account: {
    credentials: ["CODEX_API_KEY", "OPENAI_API_KEY"],
    settings: ["OPENAI_BASE_URL", "OPENAI_ORGANIZATION", "OPENAI_PROJECT"],
    folder: { path: ".codex", variable: "CODEX_HOME" },
    loginFiles: ["auth.json"],
    settingsFiles: { "config.toml": loginConfig },
    conversations: "sessions",
  },
  async findUnpriced(inquiry) {
    const model = inquiry.model ?? (await configuredModel(inquiry));
    return findPrice(model, inquiry.prices) ? null : model;
  },
  interactive: codexInteractive,
  headless: {
    // `codex exec` cannot be steered or asked, and tells its usage only at the end.
    invocation: () => ({ args: ["app-server"], env: {} }),
    converse: (assignment, link) => new CodexConversation(assignment, link),
  },
};

/** The plain case only. The runner checks the model that Codex does choose, before its first request. */
async function configuredModel({ env }: PriceInquiry): Promise<string | null> {
  const folder = env.CODEX_HOME ?? path.join(env.HOME ?? "/", ".codex");
  const config = await fs
    .readFile(path.join(folder, "config.toml"), "utf8")
    .then(parse)
    .catch((): Fields => ({}));
  return config.profile === undefined ? asText(config.model) : null;
}
