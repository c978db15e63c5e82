/** Who asks for a daemon. A person who installs the service is told what it takes, and one who types `warden run` is not. */
export interface Occasion {
  isInstall: boolean;
  hasPostgres: boolean;
}

const PROVIDERS = `AI_GATEWAY ANT_LING AZURE_OPENAI BASETEN CEREBRAS CLOUDFLARE DEEPSEEK FIREWORKS GEMINI GOOGLE
  GOOGLE_CLOUD GOOGLE_GENERATIVE_AI GROQ KIMI META MINIMAX(_CN)? MISTRAL MOONSHOT NVIDIA OPENCODE OPENROUTER
  QWEN_TOKEN_PLAN\\w* RADIUS TOGETHER XAI XIAOMI\\w* ZAI\\w*`;

const ALWAYS = anyOf(
  // With these it is the same daemon as in that shell.
  "WARDEN_(ADDR|RUNTIME|STORE_URL) DOCKER_HOST KUBECONFIG TZ XDG_(CONFIG|DATA)_HOME",
  // Without these, some networks cannot be reached.
  "(HTTPS?|ALL|NO)_PROXY (https?|all|no)_proxy NODE_EXTRA_CA_CERTS (NIX_)?SSL_CERT_(FILE|DIR) GIT_SSL_CAINFO",
  "(REQUESTS|CURL|AWS)_CA_BUNDLE BUNDLE_SSL_CA_CERT CARGO_HTTP_CAINFO CLOUDSDK_CORE_CUSTOM_CA_CERTS_FILE DENO_CERT",
  "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH",
  // These choose each harness's account. They go by name, since an enclosing agent's own variables share the prefixes.
  "ANTHROPIC_\\w+ CLAUDE_CONFIG_DIR CLAUDE_CODE_(OAUTH_\\w+|CUSTOM_OAUTH_URL|USE_\\w+|SKIP_\\w+_AUTH|CLIENT_\\w+|API_KEY_\\w+)",
  "OPENAI_\\w+ CODEX_(HOME|API_KEY|ACCESS_TOKEN|CA_CERTIFICATE|OSS_BASE_URL) PI_CODING_AGENT_DIR QWEN_HOME",
  "GEMINI_CLI_HOME GOOGLE_(GEMINI_BASE_URL|GENAI_USE_\\w+) OPENCODE_(CONFIG\\w*|PERMISSION)",
  "COPILOT_(HOME|MODEL|GITHUB_TOKEN|PROVIDER_\\w+) AZURE_OPENAI_\\w+ CLOUDFLARE_(ACCOUNT|GATEWAY)_ID",
  "AWS_BEARER_TOKEN_BEDROCK",
  `(${PROVIDERS.split(/\s+/).join("|")})_API_KEY`,
  "(GH|GITHUB)_(ENTERPRISE_)?TOKEN (GITEA|FORGEJO)_TOKEN",
);

/** These reach further than a model or a forge, or may belong to one project's shell. */
const AT_INSTALL = anyOf(
  "SSH_AUTH_SOCK GIT_SSH(_COMMAND)? GIT_CONFIG_GLOBAL GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL) EMAIL GNUPGHOME HF_TOKEN",
  "npm_config_registry (NPM_CONFIG|COREPACK_NPM)_REGISTRY (PIP|UV)_(EXTRA_)?INDEX_URL UV_(DEFAULT_)?INDEX",
  "GO(PROXY|PRIVATE|SUMDB|NOPROXY|NOSUMDB)",
  // A cluster's login plugin reads them too.
  "AWS_(PROFILE|(DEFAULT_)?REGION|CONFIG_FILE|SHARED_CREDENTIALS_FILE) CLOUDSDK_CONFIG",
);

/** A cloud's own credentials are taken only if the variable beside them says that a harness runs on that cloud. */
const CLOUDS = {
  CLAUDE_CODE_USE_BEDROCK: anyOf("AWS_\\w+"),
  CLAUDE_CODE_USE_VERTEX: anyOf(
    "GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_\\w+) CLOUD_ML_REGION VERTEX_REGION_\\w+ CLOUDSDK_CONFIG",
  ),
  GOOGLE_GENAI_USE_VERTEXAI: anyOf("GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_\\w+) CLOUDSDK_CONFIG"),
  CLAUDE_CODE_USE_FOUNDRY: anyOf("AZURE_(TENANT_ID|CLIENT_\\w+|AUTHORITY_HOST|FEDERATED_TOKEN_FILE)"),
};
const CLOUD_CREDENTIALS = anyOf("AWS_SECRET_ACCESS_KEY GOOGLE_APPLICATION_CREDENTIALS AZURE_CLIENT_SECRET");

const OF_POSTGRES = anyOf("PG(USER|PASSWORD|PASSFILE|PORT|OPTIONS|SSL\\w+)");

/**
 * The names of all that a daemon takes from the shell that installs it as a service or happens to start it. Runs from a
 * schedule, the cockpit or the API get the daemon's variables, and must not get whatever else that shell had.
 */
export function carriedVariables(env: NodeJS.ProcessEnv, { isInstall, hasPostgres }: Occasion): string[] {
  const clouds = Object.entries(CLOUDS).filter(([name]) => /^(1|true|yes|on)$/i.test(env[name] ?? ""));
  const patterns = [
    ALWAYS,
    ...(isInstall ? [AT_INSTALL] : []),
    ...(hasPostgres ? [OF_POSTGRES] : []),
    ...clouds.map(([, pattern]) => pattern),
  ];
  // launchd gives each service the agent of the current login.
  const hasLaunchdAgent = env.SSH_AUTH_SOCK?.includes("/com.apple.launchd.");
  return Object.keys(env)
    .filter((name) => env[name] && patterns.some((pattern) => pattern.test(name)))
    .filter((name) => !(name === "SSH_AUTH_SOCK" && hasLaunchdAgent))
    .sort();
}

/** The credentials of clouds in `env`. A harness may need them, so a person is told of those that stay behind. */
export function cloudCredentials(env: NodeJS.ProcessEnv): string[] {
  return Object.keys(env).filter((name) => env[name] && CLOUD_CREDENTIALS.test(name));
}

function anyOf(...lists: string[]): RegExp {
  return new RegExp(`^(${lists.join(" ").replaceAll(" ", "|")})$`);
}
