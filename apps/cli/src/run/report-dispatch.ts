import { isOnThisMachine } from "@warden/client";
import type { Run } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { hinted } from "../terminal/hints.ts";
import { note, print, printJson, printWarning } from "../terminal/print.ts";
import { paint } from "../terminal/style.ts";
import { awaitRuns } from "./await-runs.ts";
import { goToRun } from "./go-to-run.ts";

export interface ReportOptions extends JsonOption {
  wait?: boolean;
  follow?: boolean;
  detach?: boolean;
}

const HELD_BECAUSE: Record<string, string> = {
  paused: "the queue is paused until `warden queue resume`; ",
  dependency: "it starts once the runs that it comes after have succeeded; ",
  budget: "it waits, since a daily budget is spent (see `warden spend`); ",
  usage_limit: "its agent is at a usage limit (see `warden spend`); ",
};

/** Says what was dispatched, and stays with it if asked to. */
export async function reportDispatch(
  context: Context,
  dispatched: Run[],
  options: ReportOptions,
  isBatch = false,
): Promise<void> {
  const { json, follow } = options;
  let runs = dispatched;
  const ids = runs.map(({ id }) => id);
  const told = [...new Set(runs.flatMap(({ warnings }) => warnings))];
  for (const warning of told) printWarning(warning);

  // While following, stdout is the run's own.
  if (!json) (follow ? note : print)(ids.map((id) => (follow ? `run ${id}` : id)).join("\n"));
  if (follow || options.wait) {
    const followTo = json ? process.stderr : process.stdout;
    runs = await awaitRuns(context.client, ids, follow ? { followTo, told } : { told });
  } else if (runs[0]?.interactive && !isBatch && mayAttach(context, options)) {
    await goToRun(context, runs[0]);
  } else if (!json && process.stderr.isTTY) {
    note(paint("dim", hinted(hint(runs)), process.stderr));
  }
  if (json) printJson(isBatch ? { runs } : runs[0]);
}

export function addReportOptions(command: Command): Command {
  return command
    .optionsGroup("Options:")
    .option("--wait", "wait until the run has ended, and exit 0 only if it succeeded")
    .option("-f, --follow", "like --wait, and show its output meanwhile")
    .option("-d, --detach", "do not attach to an interactive run, although this is a terminal")
    .option(...JSON_FLAG);
}

function mayAttach({ target }: Context, { json, detach }: ReportOptions): boolean {
  return !json && !detach && process.stdin.isTTY && process.stdout.isTTY && isOnThisMachine(target);
}

function hint([first, ...others]: Run[]): string {
  if (!first || others.length > 0)
    return "see them with `warden ls`, or wait for them with `warden wait --all`";
  const held = HELD_BECAUSE[first.waiting_for ?? "slot"] ?? "";
  const branch = first.git ? `its work goes to the branch ${first.git.branch}; ` : "";
  if (first.interactive) return `${held}${branch}go to it with \`warden attach ${first.id}\``;
  return `${held}${branch}watch it with \`warden logs -f ${first.id}\``;
}
