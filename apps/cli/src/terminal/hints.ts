import { shellWord } from "@warden/base";

const FLAG = "--data-dir";
const COMMAND = /`warden ([^`]*)`/g;

/**
 * Gives each `warden …` in warden's own words the --data-dir of this call, without which it would reach another fleet.
 * Never for a user's or an agent's text.
 */
export function hinted(text: string, argv = process.argv): string {
  const dataDir = dataDirIn(argv);
  if (!dataDir) return text;
  return text.replace(COMMAND, (whole, rest: string) =>
    rest.includes(FLAG) || rest.endsWith("--help")
      ? whole
      : `\`warden ${FLAG} ${shellWord(dataDir)} ${rest}\``,
  );
}

/** The question itself stays exactly as it was asked. */
export function hintedQuestion(text: string): string {
  const advice =
    /(this is only its start; [^\n]*\n)?answer with `warden approve [^`]*`, or `warden deny \w+`$/;
  return text.replace(advice, (lines) => hinted(lines));
}

function dataDirIn(argv: string[]): string | undefined {
  const own = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  const at = own.findLastIndex((word) => word === FLAG || word.startsWith(`${FLAG}=`));
  return own[at] === FLAG ? own[at + 1] : own[at]?.slice(FLAG.length + 1);
}
