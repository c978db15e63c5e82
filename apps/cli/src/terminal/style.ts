const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Style = keyof typeof CODES;

export function paint(
  style: Style | null,
  text: string,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  return style && text && hasColour(stream) ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
}

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

/** A pipe has no width, unless COLUMNS gives it one. */
export function widthOf(stream: NodeJS.WriteStream): number {
  return (stream.isTTY && stream.columns) || Number(process.env.COLUMNS) || Number.POSITIVE_INFINITY;
}

function hasColour(stream: NodeJS.WriteStream): boolean {
  return isTerminal(stream) && !process.env.NO_COLOR;
}
