import path from "node:path";
import { ROOT } from "../lib/root.mjs";
import { hasStamp, writeStamp } from "../lib/stamp.mjs";
import { installPrograms } from "./pinned-programs.mjs";

/** Each launcher's name, and the pinned package that has a program of that name. */
const AGENTS = { opencode: "opencode-ai@1.19.5", gemini: "@google/gemini-cli@0.72.0" };

const FOLDER = path.join(ROOT, ".testbed", "acp-agents");
const STAMP = path.join(FOLDER, "installed");
const WANTED = [AGENTS, process.platform, process.arch];

export const OPENCODE_OFFLINE = {
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  OPENCODE_PURE: "1",
};

/** Only the long tests need these. The caller holds the set-up lock. */
export async function ensureAcpAgents() {
  if (hasStamp(STAMP, WANTED)) return;
  const [packages, programs] = [Object.values(AGENTS), Object.keys(AGENTS)];
  await installPrograms(FOLDER, { packages, programs, quiet: OPENCODE_OFFLINE });
  writeStamp(STAMP, WANTED);
}

/** The folder with their launchers, for a test's PATH. */
export function acpAgentBin() {
  if (!hasStamp(STAMP, WANTED)) throw new Error("the ACP agents are not installed: run `npm run test:long`");
  return path.join(FOLDER, "bin");
}
