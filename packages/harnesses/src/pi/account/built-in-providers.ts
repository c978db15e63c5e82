/** A provider's base URL, and the variables that may hold its key. Pi may be only in an image, where it cannot be asked. */
type BuiltIn = [baseUrl: string, ...variables: string[]];

const QWEN = "https://token-plan.maas.qwencloudapi.com/compatible-mode/v1";
const QWEN_CN = "https://token-plan.maas.qianwenaiapi.com/compatible-mode/v1";

export const BUILT_IN_PROVIDERS: Record<string, BuiltIn> = {
  "ant-ling": ["https://api.ant-ling.com/v1", "ANT_LING_API_KEY"],
  anthropic: [
    "https://api.anthropic.com",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "ANTHROPIC_OAUTH_TOKEN",
  ],
  azure: ["https://{AZURE_OPENAI_RESOURCE_NAME}.openai.azure.com", "AZURE_OPENAI_API_KEY"],
  baseten: ["https://inference.baseten.co/v1", "BASETEN_API_KEY"],
  cerebras: ["https://api.cerebras.ai/v1", "CEREBRAS_API_KEY"],
  "cloudflare-ai-gateway": [
    "https://gateway.ai.cloudflare.com/v1/{CLOUDFLARE_ACCOUNT_ID}/{CLOUDFLARE_GATEWAY_ID}",
    "CLOUDFLARE_API_KEY",
  ],
  "cloudflare-workers-ai": [
    "https://api.cloudflare.com/client/v4/accounts/{CLOUDFLARE_ACCOUNT_ID}/ai",
    "CLOUDFLARE_API_KEY",
  ],
  deepseek: ["https://api.deepseek.com", "DEEPSEEK_API_KEY"],
  fireworks: ["https://api.fireworks.ai/inference", "FIREWORKS_API_KEY"],
  "github-copilot": ["https://api.individual.githubcopilot.com", "COPILOT_GITHUB_TOKEN"],
  google: ["https://generativelanguage.googleapis.com/v1beta", "GEMINI_API_KEY"],
  "google-ai-ultra": ["https://generativelanguage.googleapis.com/v1beta"],
  groq: ["https://api.groq.com/openai/v1", "GROQ_API_KEY"],
  huggingface: ["https://router.huggingface.co/v1", "HF_TOKEN"],
  "kimi-coding": ["https://api.kimi.com/coding/v1", "KIMI_API_KEY"],
  meta: ["https://api.meta.ai/v1", "META_API_KEY"],
  minimax: ["https://api.minimax.io/anthropic", "MINIMAX_API_KEY"],
  "minimax-cn": ["https://api.minimaxi.com/anthropic", "MINIMAX_CN_API_KEY"],
  mistral: ["https://api.mistral.ai", "MISTRAL_API_KEY"],
  moonshotai: ["https://api.moonshot.ai/v1", "MOONSHOT_API_KEY"],
  "moonshotai-cn": ["https://api.moonshot.cn/v1", "MOONSHOT_API_KEY"],
  nvidia: ["https://integrate.api.nvidia.com/v1", "NVIDIA_API_KEY"],
  openai: ["https://api.openai.com/v1", "OPENAI_API_KEY"],
  "openai-codex": ["https://chatgpt.com/backend-api"],
  opencode: ["https://opencode.ai/inference", "OPENCODE_API_KEY"],
  "opencode-go": ["https://opencode.ai/inference/go", "OPENCODE_API_KEY"],
  openrouter: ["https://openrouter.ai/api", "OPENROUTER_API_KEY"],
  "qwen-token-plan": [QWEN, "QWEN_TOKEN_PLAN_TEAM_API_KEY", "QWEN_TOKEN_PLAN_API_KEY"],
  "qwen-token-plan-cn": [QWEN_CN, "QWEN_TOKEN_PLAN_TEAM_CN_API_KEY", "QWEN_TOKEN_PLAN_CN_API_KEY"],
  "qwen-token-plan-individual": [QWEN, "QWEN_TOKEN_PLAN_INDIVIDUAL_API_KEY", "QWEN_TOKEN_PLAN_API_KEY"],
  "qwen-token-plan-individual-cn": [
    QWEN_CN,
    "QWEN_TOKEN_PLAN_INDIVIDUAL_CN_API_KEY",
    "QWEN_TOKEN_PLAN_CN_API_KEY",
  ],
  radius: ["https://radius.pi.dev/v1", "RADIUS_API_KEY"],
  together: ["https://api.together.ai/v1", "TOGETHER_API_KEY"],
  "vercel-ai-gateway": ["https://ai-gateway.vercel.sh", "AI_GATEWAY_API_KEY"],
  xai: ["https://api.x.ai/v1", "XAI_API_KEY"],
  xiaomi: ["https://api.xiaomimimo.com/v1", "XIAOMI_API_KEY"],
  "xiaomi-token-plan-ams": ["https://token-plan-ams.xiaomimimo.com/v1", "XIAOMI_TOKEN_PLAN_AMS_API_KEY"],
  "xiaomi-token-plan-cn": ["https://token-plan-cn.xiaomimimo.com/v1", "XIAOMI_TOKEN_PLAN_CN_API_KEY"],
  "xiaomi-token-plan-sgp": ["https://token-plan-sgp.xiaomimimo.com/v1", "XIAOMI_TOKEN_PLAN_SGP_API_KEY"],
  zai: ["https://api.z.ai/api/coding/paas/v4", "ZAI_API_KEY"],
  "zai-coding-cn": ["https://open.bigmodel.cn/api/coding/paas/v4", "ZAI_CODING_CN_API_KEY"],
};

/** The variables that complete a provider's address. */
export const ADDRESS_VARIABLES = /^(AZURE_OPENAI_(?!API_KEY)\w+|CLOUDFLARE_(ACCOUNT|GATEWAY)_ID)$/;
