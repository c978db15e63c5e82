import { closest } from "@warden/base";

/** What other tools call an option, where no spelling would lead to warden's. */
const SYNONYMS = new Map(
  Object.entries({
    "--max-usd": ["budget", "cost", "max-cost", "max-budget", "max-budget-usd", "cap"],
    "--cwd": ["dir", "directory", "workdir", "cd", "path"],
    "--base": ["branch", "from", "ref"],
    "--runtime": ["sandbox", "docker"],
    "--permissions": ["yolo", "dangerously-skip-permissions", "full-auto", "yes"],
    "--agent": ["harness", "claude", "codex"],
    "--follow": ["verbose", "stream", "tail"],
    "--detach": ["background", "no-attach"],
    "--check": ["test", "verify"],
    "--tag": ["label"],
  }).flatMap(([real, others]) => others.map((other): [string, string] => [other, real])),
);

/** The real option that `typed` most likely means, or null if none is like it. */
export function closestOption(typed: string, real: string[]): string | null {
  const name = typed
    .replace(/^-+|=.*/gs, "")
    .replaceAll("_", "-")
    .toLowerCase();
  const synonym = SYNONYMS.get(name);
  if (synonym && real.includes(synonym)) return synonym;
  // A few letters after one dash are some other program's flags.
  if (!typed.startsWith("--") && name.length < 4) return null;
  const names = real.map((option) => option.slice(2));
  const words = name.split("-").filter((word) => word.length > 1 && word !== "no");
  const shared = (other: string): number =>
    words.filter((word) => other.split("-").some((own) => own.startsWith(word) || closest(word, [own])))
      .length;
  const [alike] = names.filter((other) => shared(other) > 0).sort((a, b) => shared(b) - shared(a));
  const meant = closest(name, names) ?? alike;
  return meant ? `--${meant}` : null;
}
