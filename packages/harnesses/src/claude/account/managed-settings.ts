import fs from "node:fs";
import path from "node:path";
import type { Environment } from "@warden/protocol";
import type { Fields } from "../../common/fields.ts";
import { folderOf } from "../../common/user-files.ts";
import { CLAUDE_FOLDER, readSettings } from "../settings.ts";

const SYSTEM_FOLDER =
  process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

/**
 * What the user's organisation has laid down: in this machine's files, and on its server, as Claude Code last fetched it.
 * A sandbox has neither those files nor a key to fetch with. The later ones win.
 */
export function managedSettings(env: Environment): Fields[] {
  const dropIns = path.join(SYSTEM_FOLDER, "managed-settings.d");
  const names = fs.existsSync(dropIns)
    ? fs.readdirSync(dropIns).filter((name) => name.endsWith(".json"))
    : [];
  return [
    path.join(SYSTEM_FOLDER, "managed-settings.json"),
    ...names.sort().map((name) => path.join(dropIns, name)),
    path.join(folderOf(CLAUDE_FOLDER, env), "remote-settings.json"),
  ].map(readSettings);
}
