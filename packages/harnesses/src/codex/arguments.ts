import { type ArgumentRules, INSTEAD } from "../common/reserved-arguments.ts";

/** The keys of its config that warden sets or relies on. A table is reserved with all that is in it. */
const RESERVED_KEYS: [instead: string, keys: RegExp][] = [
  [INSTEAD.permissions, /^(approval|sandbox|(default_)?permission|auto_review|projects\b)/],
  [INSTEAD.provider, /^(model_providers?|oss_provider|\w*base_url)\b/],
  [INSTEAD.model, /^model$/],
  [INSTEAD.instructions, /^developer_instructions$/],
  [INSTEAD.settings, /^(profiles?\b|hooks\b|features$|mcp_servers$|mcp_servers\.codex_tui\b)/],
  [INSTEAD.settings, /^features\.((codex_)?hooks|goals|instant_interrupt)\b/],
  [INSTEAD.session, /^(ephemeral|sqlite_home)$/],
  [INSTEAD.folder, /^cwd$/],
];

export const CODEX_ARGUMENTS: ArgumentRules = {
  reserved: [
    [INSTEAD.protocol, "--json --listen --stdio --print-startup-config"],
    [INSTEAD.permissions, "-s --sandbox -a --ask-for-approval --approve-for-me --not-so-yolo --full-auto"],
    [
      INSTEAD.permissions,
      "--dangerously-bypass-approvals-and-sandbox --yolo --dangerously-bypass-hook-trust",
    ],
    [INSTEAD.session, "--last --ephemeral"],
    [INSTEAD.model, "-m --model"],
    [INSTEAD.provider, "--oss --local-provider --startup-sign-out --startup-oauth"],
    [INSTEAD.settings, "-p --profile"],
    ["use --attach", "-i --image"],
    [INSTEAD.folder, "-C --cd --worktree"],
    [INSTEAD.elsewhere, "--remote --remote-auth-token-env --cloud --env --code-mode-host --no-daemon"],
    [INSTEAD.noWork, "-h --help -V --version"],
  ],
  switches: "--strict-config --search --no-alt-screen --analytics-default-enabled",
  joinsShortFlags: true,
  checkValue(flag, value) {
    const isFeature = flag === "--enable" || flag === "--disable";
    if (!isFeature && flag !== "-c" && flag !== "--config") return null;
    const key = `${isFeature ? "features." : ""}${value.split("=")[0]}`.replace(/["'\s]/g, "");
    return RESERVED_KEYS.find(([, keys]) => keys.test(key))?.[0] ?? null;
  },
};
