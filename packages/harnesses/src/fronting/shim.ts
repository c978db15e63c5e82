import { shellQuote } from "@warden/processes";
import { GATEWAY_FOLDER } from "@warden/run-folder";

/**
 * A program for the gateway's `bin/` that starts the real one with `args` first, for a harness that takes its base URL
 * from no variable. A command line that begins with one of `subcommands` gets none.
 */
export function shim(program: string, args: string[], subcommands: string[] = []): Record<string, string> {
  // The folder's path is not known yet, and may hold any character.
  const words = args.map((arg) =>
    arg.startsWith(GATEWAY_FOLDER)
      ? `"\${0%/*}/.."${shellQuote(arg.slice(GATEWAY_FOLDER.length))}`
      : shellQuote(arg),
  );
  const script = `#!/bin/sh
# Starts ${program} so that its requests go through this run's gateway.
case $1 in
  ${[...subcommands, "--version"].join("|")}) ;;
  *) set -- ${words.join(" ")} "$@" ;;
esac
set -f
IFS=:
for folder in $PATH; do
  found=\${folder:-.}/${program}
  [ -f "$found" ] && [ -x "$found" ] && ! [ "$found" -ef "$0" ] && exec "$found" "$@"
done
echo "${program}: not found" >&2
exit 127
`;
  return { [`bin/${program}`]: script };
}
