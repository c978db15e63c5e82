import { countOf } from "@warden/base";
import { type Client, listChanges } from "@warden/client";
import { LIMITS } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, moment, once } from "../options.ts";
import { hinted } from "../terminal/hints.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { paint } from "../terminal/style.ts";
import { changeTable } from "../views/changes.ts";
import { morningReport } from "../views/morning-report.ts";

interface Options extends JsonOption {
  all?: boolean;
  project?: string;
  tag?: string;
  since?: number;
}

const EXAMPLES = `
Examples:
  warden changes
  warden changes --since 12h --project app`;

export function addChangesCommand(program: Command, context: Context): void {
  program
    .command("changes")
    .summary("list the work that is not merged yet")
    .description("list the branches that are neither merged nor discarded, with those that need you first")
    .addHelpText("before", EXAMPLES)
    .option("--all", "the merged and the discarded too")
    .option("--project <name>", "only those of this project")
    .option("--tag <tag>", "only those with this tag", once)
    .option(
      "--since <time>",
      "report all that happened since a day (2030-01-31) or within a time (12h)",
      moment,
    )
    .option(...JSON_FLAG)
    .action((options: Options) => changes(context.client, options));
}

async function changes(client: Client, { all, project, tag, since, json }: Options): Promise<void> {
  const query = { all, project, tag, since: since === undefined ? undefined : new Date(since).toISOString() };
  const found = await Progress.during("looking at the branches", () => listChanges(client, query));
  if (json) return printJson({ changes: found });
  if (since !== undefined) {
    const [open, { runs: openRuns }] = await Promise.all([
      listChanges(client, { project, tag }),
      client.call("listRuns", { query: { state: "running", limit: LIMITS.pageSize } }),
    ]);
    return print(morningReport({ since: new Date(since), changes: found, open, openRuns }));
  }

  const shown = all ? found : found.filter(({ state }) => state !== "empty");
  if (shown.length > 0) print(await changeTable(shown));
  else print(all || (project ?? tag) !== undefined ? "no change matches" : "no change is waiting");
  const empty = found.length - shown.length;
  if (empty > 0)
    print(
      paint(
        "dim",
        hinted(`${countOf(empty, "other")} with no commit; see them with --all, or \`warden prune\` them`),
      ),
    );
}
