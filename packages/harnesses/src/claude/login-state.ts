import { asFields, type Fields } from "../fields.ts";

const OF_THE_LOGIN = [
  "oauthAccount",
  "primaryApiKey",
  "customApiKeyResponses",
  "hasCompletedOnboarding",
  "theme",
];

/** `.claude.json` without the user's projects, history and MCP servers. */
export function loginState(text: string, trustedFolders: string[]): string {
  const projects = Object.fromEntries(
    trustedFolders.map((folder) => [folder, { hasTrustDialogAccepted: true }]),
  );
  const kept = Object.entries(parse(text)).filter(([key]) => OF_THE_LOGIN.includes(key));
  return JSON.stringify({ ...Object.fromEntries(kept), projects });
}

function parse(text: string): Fields {
  try {
    return asFields(JSON.parse(text));
  } catch {
    return {};
  }
}
