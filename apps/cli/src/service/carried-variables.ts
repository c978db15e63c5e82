/**
 * All that a daemon takes from the shell that installs it as a service or happens to start it. Runs from a schedule, the
 * cockpit or the API get the daemon's variables, and must not get whatever else that shell had.
 */
export const CARRIED_VARIABLES = [
  // With these it is the same daemon as in that shell.
  ...["WARDEN_ADDR", "WARDEN_RUNTIME", "WARDEN_STORE_URL", "DOCKER_HOST", "KUBECONFIG"],
  // Without these, some networks cannot be reached.
  ...[
    "HTTPS_PROXY",
    "HTTP_PROXY",
    "NO_PROXY",
    "https_proxy",
    "http_proxy",
    "no_proxy",
    "NODE_EXTRA_CA_CERTS",
  ],
  ...["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "CLAUDE_CODE_OAUTH_TOKEN"],
  ...["OPENAI_API_KEY", "OPENAI_BASE_URL", "CODEX_API_KEY"],
  ...[
    "GH_TOKEN",
    "GITHUB_TOKEN",
    "GH_ENTERPRISE_TOKEN",
    "GITHUB_ENTERPRISE_TOKEN",
    "GITEA_TOKEN",
    "FORGEJO_TOKEN",
  ],
];
