import { HARNESS_BIN, harnessesAreInstalled, TELEMETRY_OFF } from "../../testbed/harnesses.mjs";

/** The folder with the pinned harnesses' launchers, for a test's PATH. */
export function harnessBin() {
  if (!harnessesAreInstalled()) throw new Error("the pinned harnesses are not installed: run `npm test`");
  return HARNESS_BIN;
}

/** The variables that point Claude Code at a scripted model server and nowhere else. */
export function claudeEnv(modelUrl) {
  return {
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: modelUrl,
    // The model whose prices make REPLY_USD.
    ANTHROPIC_MODEL: "claude-sonnet-4-5",
    // The default of ten retries takes three minutes.
    CLAUDE_CODE_MAX_RETRIES: "1",
    ...TELEMETRY_OFF,
  };
}
