import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { note, print, printJson } from "../terminal/print.ts";

interface WebOptions extends JsonOption {
  readOnly?: boolean;
  expires: string;
}

const EXAMPLES = `
Examples:
  warden web
  xdg-open "$(warden web)"
  warden web --read-only --expires 1h`;

export function addWebCommand(program: Command, context: Context): void {
  program
    .command("web")
    .summary("print a link that opens warden in a browser")
    .description("print a one-time link that logs a browser in to the cockpit, warden's web page")
    .option("--read-only", "that browser can read everything and change nothing")
    .option("--expires <duration>", "how long the link works, up to 24h", "5m")
    .option(...JSON_FLAG)
    .addHelpText("before", EXAMPLES)
    .action(async ({ json, readOnly, expires }: WebOptions) => {
      const { client, target } = context;
      const { path, origin, ...link } = await client.call("addLoginLink", {
        body: { read_only: readOnly, expires },
      });
      const remote = target.kind === "url" && !target.socketPath ? target.url.origin : null;
      const url = (origin ?? remote ?? (await client.call("daemon")).url) + path;
      if (json) return printJson({ url, ...link });
      print(url);
      if (process.stdout.isTTY)
        note(`open it within ${expires}; it logs one browser in${link.read_only ? ", read-only" : ""}`);
    });
}
