import path from "node:path";
import { parseEnv } from "node:util";
import type { Environment } from "@warden/protocol";
import { asFields, asText, type Fields, fieldsMatching, textFields } from "../../common/fields.ts";
import { readUserFile } from "../../common/user-files.ts";
import { readSettings } from "./settings-file.ts";

/** The user's folder of Gemini CLI, or of Qwen Code, which is a fork of it. */
export interface GeminiSettings {
  settings: Fields;
  /** How the user has chosen to log in. */
  authType: string | null;
  /** With those of the folder's `.env`. */
  env: Environment;
}

export function readGeminiSettings(folder: string, env: Environment): GeminiSettings {
  const settings = readSettings(path.join(folder, "settings.json"));
  return {
    settings,
    authType: asText(asFields(asFields(settings.security).auth).selectedType),
    env: { ...textFields(parseEnv(readUserFile(path.join(folder, ".env")))), ...env },
  };
}

/** Servers, hooks and providers stay out, since they may hold keys and name programs of the host. */
export function settingsInside({ settings }: GeminiSettings, selectedType: string | null): string {
  return JSON.stringify({
    model: fieldsMatching(settings.model, /^(name|maxSessionTurns)$/),
    tools: fieldsMatching(settings.tools, /^(allowed|core|exclude|useRipgrep)$/),
    security: { auth: { selectedType: selectedType ?? undefined } },
    general: { enableAutoUpdate: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
  });
}
