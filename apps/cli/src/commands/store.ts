import { countOf, plainLine } from "@warden/base";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { hinted } from "../terminal/hints.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";

const COPY_HELP = `
The database is the one that \`store_url\` in config.yaml or WARDEN_STORE_URL
names, so that its password is never on a command line. It must be empty.
If the copy is interrupted, run it again.`;

export function addStoreCommand(program: Command, context: Context): void {
  program
    .command("store")
    .summary("move the store to Postgres")
    .description("move the store to Postgres, with the daemon stopped")
    .command("copy-to-postgres")
    .description("copy the embedded store into Postgres, verify the copy, and use it from then on")
    .option(...JSON_FLAG)
    .addHelpText("before", COPY_HELP)
    .action((options: JsonOption) => copy(context, options));
}

async function copy({ offline }: Context, { json }: JsonOption): Promise<void> {
  const result = await Progress.during("verifying the store", ({ update }) =>
    offline.run("copyStore", {}, update),
  );
  if (json) return printJson(result);
  const documents = Object.values(result.documents).reduce((sum, count) => sum + count, 0);
  const what = `${countOf(result.runs, "run")}, ${countOf(result.transitions, "transition")} and ${countOf(documents, "other record")}`;
  const target = `Postgres at ${plainLine(result.target)}`;
  print(result.already_copied ? `${target} holds these ${what} already` : `copied ${what} to ${target}`);
  print(
    hinted(
      "the copy is verified, and agents-db is no longer used; start the daemon with `warden daemon start`",
    ),
  );
}
