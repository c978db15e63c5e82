import { fieldsMatching, parseFields } from "../common/fields.ts";
import type { Assignment, Harness } from "../harness.ts";
import { findUnpriced } from "./catalogue.ts";
import { PI_FOLDER, trustFromCheckout } from "./checkout.ts";
import { PiConversation } from "./conversation.ts";
import { piInteractive } from "./interactive/invocation.ts";

const PROVIDERS_WITH_KEYS =
  `AI_GATEWAY ANTHROPIC AZURE_OPENAI CEREBRAS DEEPSEEK FIREWORKS GEMINI GROQ KIMI MINIMAX
  MISTRAL MOONSHOT NVIDIA OPENAI OPENCODE OPENROUTER TOGETHER XAI ZAI`.split(/\s+/);
const OF_THE_PROVIDER =
  /^(default(Provider|Model|ThinkingLevel)|enabledModels|thinkingBudgets|retry|compaction|transport|http\w+|\w+(Telemetry|Analytics))$/;

export const pi: Harness = {
  name: "pi",
  program: "pi",
  installHint: "install Pi with `npm install -g @earendil-works/pi-coding-agent`, on Node 22.19 or later",
  testedVersion: "1.10.0",
  capabilities: { send: true, questions: false, resume: true, cost: "dollars" },
  markers: [
    "AI_AGENT",
    "PI_CODING_AGENT",
    "PI_MODEL",
    "PI_PROVIDER",
    "PI_REASONING_LEVEL",
    "PI_SESSION_FILE",
    "PI_SESSION_ID",
  ],
  account: {
    credentials: [
      ...PROVIDERS_WITH_KEYS.map((provider) => `${provider}_API_KEY`),
      "ANTHROPIC_AUTH_TOKEN",
      "ANTHROPIC_OAUTH_TOKEN",
      "COPILOT_GITHUB_TOKEN",
    ],
    settings: ["PI_CACHE_RETENTION", "PI_OFFLINE", "PI_SKIP_VERSION_CHECK", "PI_TELEMETRY"],
    folder: PI_FOLDER,
    loginFiles: ["auth.json", "models.json"],
    settingsFiles: {
      "settings.json": (text) => JSON.stringify(fieldsMatching(parseFields(text), OF_THE_PROVIDER)),
    },
    conversations: "sessions",
  },
  findUnpriced,
  interactive: piInteractive,
  headless: {
    invocation(assignment) {
      const { args, files } = trustFromCheckout(assignment);
      return { args: [...headlessArgs(assignment), ...args], env: {}, files };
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
