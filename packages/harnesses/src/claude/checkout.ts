import path from "node:path";
import { asFields, asList, asTexts, type Fields, fieldsMatching } from "../common/fields.ts";
import { folderOf } from "../common/user-files.ts";
import type { Assignment, Checkout } from "../harness.ts";
import {
  anchorRules,
  CLAUDE_FOLDER,
  LOCAL_SETTINGS,
  mergeSettings,
  ownSettings,
  PROJECT_SETTINGS,
  readSettings,
  readState,
} from "./settings.ts";

/** What Claude Code would apply in the checkout, and cannot find from the workspace. */
export interface FromCheckout {
  isTrusted: boolean;
  settings: Fields;
  /** Those of the local scope, by name. */
  mcpServers: Fields;
  warnings: string[];
}

const MCP_APPROVALS = /^(enabledMcpjsonServers|disabledMcpjsonServers|enableAllProjectMcpServers)$/;
/** Claude Code shortens a longer name with a hash of its own. */
const MAX_FOLDER_NAME = 200;
const IMPORTS_LEFT_OUT =
  "Claude Code's approval of CLAUDE.md imports from outside the repository holds only in your checkout; " +
  "import those files from ~/.claude/CLAUDE.md, or put their text in CLAUDE.local.md";

export function fromCheckout(assignment: Assignment): FromCheckout {
  const { checkout, env } = assignment;
  if (!checkout) return { isTrusted: false, settings: {}, mcpServers: {}, warnings: [] };
  const state = readState(env);
  // Only the entry of the main worktree counts: not that of a linked one, nor of a folder above or below.
  const project = asFields(asFields(state.projects)[checkout.mainRoot.normalize()]);
  const isTrusted = project.hasTrustDialogAccepted === true;
  const turnedOff = asTexts(asList(project.disabledMcpServers));
  const servers = Object.entries(asFields(project.mcpServers)).filter(([name]) => !turnedOff.includes(name));
  return {
    isTrusted,
    settings: mergeSettings(
      memorySettings(assignment, checkout),
      mainWorktreeSettings(checkout),
      fieldsMatching(project, MCP_APPROVALS),
      turnedOff.length > 0 ? { deniedMcpServers: turnedOff.map((serverName) => ({ serverName })) } : {},
      ...(isTrusted ? trustedSettings(checkout) : []),
    ),
    mcpServers: Object.fromEntries(servers),
    warnings: project.hasClaudeMdExternalIncludesApproved === true ? [IMPORTS_LEFT_OUT] : [],
  };
}

/** Claude Code ignores what a project's files allow unless it has a record of trust for that very folder. */
function trustedSettings({ cwd, workspace, mainRoot }: Checkout): Fields[] {
  const files = [
    path.join(cwd, PROJECT_SETTINGS),
    ...[mainRoot, workspace, cwd].map((folder) => path.join(folder, LOCAL_SETTINGS)),
  ];
  return files.map(readSettings).map((settings) => {
    const { allow, additionalDirectories } = asFields(settings.permissions);
    return {
      ...fieldsMatching(settings, MCP_APPROVALS),
      permissions: { allow: anchorRules(allow, cwd), additionalDirectories: asList(additionalDirectories) },
    };
  });
}

/** A linked worktree also obeys the main one's local settings, of which the workspace has no copy. */
function mainWorktreeSettings({ root, mainRoot, cwd }: Checkout): Fields {
  if (root === mainRoot) return {};
  const { permissions, ...settings } = readSettings(path.join(mainRoot, LOCAL_SETTINGS));
  const { deny, ask } = asFields(permissions);
  return {
    // Given as warden's own, any other setting could have more power than it has in a project's file.
    ...fieldsMatching(settings, /^(hooks|model|disabledMcpjsonServers|enabledPlugins)$/),
    permissions: { deny: anchorRules(deny, cwd), ask: anchorRules(ask, cwd) },
  };
}

/** Its memory of a project is in a folder that is named after the repository's path. */
function memorySettings(assignment: Assignment, { mainRoot }: Checkout): Fields {
  const name = mainRoot.normalize().replace(/[^a-zA-Z0-9]/g, "-");
  if (name.length > MAX_FOLDER_NAME || "autoMemoryDirectory" in ownSettings(assignment)) return {};
  return {
    autoMemoryDirectory: path.join(folderOf(CLAUDE_FOLDER, assignment.env), "projects", name, "memory"),
  };
}
