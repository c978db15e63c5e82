/** Each is a sequence that a terminal without the feature passes over. */
const HARMLESS = [
  "extkeys",
  "clipboard",
  "focus",
  "mouse",
  "bpaste",
  "title",
  "cstyle",
  "strikethrough",
  "sync",
];

/**
 * What tmux is told that this terminal can do. By itself it trusts only the few that it knows by name, and gives all others
 * no modified keys and no true colour.
 */
export function featuresOf({ TERM = "", COLORTERM = "" }: NodeJS.ProcessEnv): string[] {
  if (/^(linux|dumb|vt\d|$)/.test(TERM)) return [];
  const hasTrueColour =
    /^(truecolor|24bit)$/i.test(COLORTERM) || /direct|kitty|ghostty|wezterm|alacritty|foot/.test(TERM);
  // A tmux before 3.4 does not know `hyperlinks`, and shows a link as its text.
  return [...HARMLESS, ...(hasTrueColour ? ["256", "RGB"] : []), "hyperlinks"];
}
