import { type ArgumentRules, INSTEAD } from "../common/reserved-arguments.ts";

type Reserved = ArgumentRules["reserved"];

/** The built-in agents mostly spell these alike. */
const SHARED: Reserved = [
  [
    INSTEAD.protocol,
    "--acp --experimental-acp --prompt --prompt-interactive -p -i --output-format --input-format",
  ],
  [INSTEAD.model, "--model -m"],
  [INSTEAD.session, "--resume -r --continue --session --session-id"],
  [INSTEAD.noWork, "--help -h --version -v"],
  [INSTEAD.permissions, "--yolo"],
  [INSTEAD.folder, "--cwd --worktree -w"],
];

/** `reserved` has those of one agent, and `switches` its allowed flags that take no value. */
export function argumentRules(reserved: Reserved, switches: string): ArgumentRules {
  return { reserved: [...SHARED, ...reserved], switches, joinsShortFlags: true };
}
