import { type ArgumentRules, INSTEAD } from "../common/reserved-arguments.ts";

export const PI_ARGUMENTS: ArgumentRules = {
  reserved: [
    [INSTEAD.protocol, "--mode -p --print"],
    [INSTEAD.session, "-c --continue -r --resume --session --session-id --fork --session-dir --no-session"],
    [INSTEAD.model, "--model --provider"],
    [INSTEAD.provider, "--api-key"],
    [INSTEAD.settings, "--agent-dir"],
    [INSTEAD.noWork, "-h --help -v --version --export --list-models"],
  ],
  switches: [
    "--no-tools -nt --no-builtin-tools -nbt --no-extensions -ne --no-mcp --no-skills -ns --no-themes",
    "--no-prompt-templates -np --no-context-files -nc --verbose --approve -a --no-approve -na --offline",
  ].join(" "),
  joinsShortFlags: false,
};
