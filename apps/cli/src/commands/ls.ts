import { type Client, listRuns, listRunsSince, type RunList } from "@warden/client";
import { byUrgency, holdUpOf, needsOperator } from "@warden/presentation";
import { CLOSED_STATES, type ListQuery, RUN_STATES } from "@warden/protocol";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { count, JSON_FLAG, type JsonOption, moment, once } from "../options.ts";
import { hinted } from "../terminal/hints.ts";
import { print, printJson } from "../terminal/print.ts";
import { paint } from "../terminal/style.ts";
import { runTable } from "../views/run-table.ts";

interface Options extends JsonOption, Pick<ListQuery, "state" | "project" | "tag" | "limit"> {
  open?: boolean;
  all?: boolean;
  since?: number;
}

const CLOSED_SHOWN = 10;

const EXAMPLES = `
Examples:
  warden ls --open
  warden ls --since 12h
  warden ls --state failed --project app --limit 5
  warden ls --all --json`;

export function addLsCommand(program: Command, context: Context): void {
  program
    .command("ls")
    .description(`list the open runs, and the ${CLOSED_SHOWN} that ended last`)
    .addHelpText("before", EXAMPLES)
    .addOption(new Option("--open", "only the open runs").conflicts("state"))
    .option("--all", "every closed run too")
    .addOption(
      new Option("--state <state>", "only runs in this state").choices([...RUN_STATES, "open", "closed"]),
    )
    .option("--project <name>", "only runs of this project")
    .option("--tag <tag>", "only runs with this tag", once)
    .option(
      "--since <time>",
      "the open runs, and those that ended since a day (2030-01-31) or within a time (12h)",
      moment,
    )
    .option("--limit <count>", "at most this many, newest first", count)
    .option(...JSON_FLAG)
    .action((options: Options) => ls(context.client, options));
}

async function ls(client: Client, options: Options): Promise<void> {
  const { project, tag, limit, since } = options;
  const filter = { state: options.open ? "open" : options.state, project, tag };
  const isOverview = !options.all && limit === undefined;
  const { runs, total } = await (since !== undefined
    ? listRunsSince(client, { ...filter, limit }, since)
    : isOverview
      ? overview(client, filter)
      : listRuns(client, { ...filter, limit }));
  if (options.json) return printJson({ runs, total });

  runs.sort((a, b) => Number(needsOperator(b)) - Number(needsOperator(a)));
  if (runs.length > 0) print(await runTable(runs));
  if (total > runs.length) print(paint("dim", `${total - runs.length} more; see them with --all`));
  if (runs.some((run) => holdUpOf(run) === "blocked"))
    print(paint("dim", hinted("`warden changes` says why a change is blocked")));
  if (total === 0) {
    const isFiltered = (filter.state ?? project ?? tag ?? since) !== undefined;
    print(isFiltered ? "no run matches" : hinted('no runs yet; start one with `warden run "fix the test"`'));
  }
}

async function overview(client: Client, { state, project, tag }: ListQuery): Promise<RunList> {
  const none = { runs: [], total: 0 };
  const isOfClosed = state === "closed" || CLOSED_STATES.some((closed) => closed === state);
  // Open first: a run that closes between the two requests is then seen twice, and never missed.
  const open = isOfClosed ? none : await listRuns(client, { state: state ?? "open", project, tag });
  const order = (state ?? project ?? tag) === undefined ? "ended" : "created";
  const wantsClosed = isOfClosed || state === undefined;
  const closed = wantsClosed
    ? await listRuns(client, { state: state ?? "closed", project, tag, order, limit: CLOSED_SHOWN })
    : none;

  const closedIds = new Set(closed.runs.map(({ id }) => id));
  const stillOpen = open.runs.filter(({ id }) => !closedIds.has(id));
  stillOpen.sort(byUrgency);
  const runs = [...stillOpen, ...closed.runs];
  // With more closed runs than are shown, the two totals may both count such a run.
  const mayOverlap = stillOpen.length > 0 && closed.total > closed.runs.length;
  const total = mayOverlap
    ? (await listRuns(client, { project, tag, limit: 0 })).total
    : stillOpen.length + closed.total;
  return { runs, total };
}
