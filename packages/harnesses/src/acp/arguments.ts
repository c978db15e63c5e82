import { type ArgumentRules, findReserved, INSTEAD } from "../common/reserved-arguments.ts";
import type { ReservedArgument } from "../harness.ts";

type Reserved = ArgumentRules["reserved"];

/** The built-in agents mostly spell these alike. */
const SHARED: Reserved = [
  [
    INSTEAD.protocol,
    "--acp --no-acp --experimental-acp --prompt --prompt-interactive -p -i --output-format --input-format",
  ],
  [INSTEAD.model, "--model -m"],
  [INSTEAD.session, "--resume -r --continue --session --session-id"],
  [INSTEAD.noWork, "--help -h --version -v"],
  [INSTEAD.permissions, "--yolo --allowed-tools"],
  [INSTEAD.folder, "--cwd --worktree -w"],
];

/** `reserved` has those of one agent, and `switches` its allowed flags that take no value. */
export function argumentRules(reserved: Reserved, switches: string): ArgumentRules {
  return { reserved: [...SHARED, ...reserved], switches, joinsShortFlags: true };
}

/** Their parsers also take `--approvalMode` for `--approval-mode`, and `-dy` for `-d -y`. */
export function findReservedInAnySpelling(args: string[], rules: ArgumentRules): ReservedArgument | null {
  const switches = rules.switches.split(" ");
  const spellOut = (word: string): string[] =>
    /^-\w\w/.test(word) && switches.includes(word.slice(0, 2))
      ? [word.slice(0, 2), ...spellOut(`-${word.slice(2)}`)]
      : [word.replace(/^--[^=]+/, (flag) => flag.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`))];
  return findReserved(args.flatMap(spellOut), rules);
}
