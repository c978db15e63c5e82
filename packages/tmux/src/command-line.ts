/** One line for a control client. Every byte that tmux's parser might act on (`;`, `#`, `$`, `~`, quotes) is escaped. */
export function commandLine(words: string[]): string {
  return `${words.map((word) => `"${word.replace(/[^\w/.=:@,+ -]/gu, escapeBytes)}"`).join(" ")}\n`;
}

/** In octal, as tmux and printf both read it. */
export function escapeBytes(character: string): string {
  return [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
}
