import { countOf, plainLine } from "@warden/base";
import type { MergedBranch } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { describeCaller } from "../run/caller.ts";
import { print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";

interface Options extends JsonOption {
  repo?: string;
  yes?: boolean;
  dryRun?: boolean;
}

export function addPruneCommand(program: Command, context: Context): void {
  program
    .command("prune")
    .summary("delete the branches that are merged or discarded")
    .description(
      "delete the branches of changes that are merged, discarded or empty. It lists them and asks first",
    )
    .option("--repo <path-or-url>", "only in this repository")
    .option("-y, --yes", "delete them without asking")
    .option("--dry-run", "only list them (default when there is no terminal)")
    .option(...JSON_FLAG)
    .action((options: Options) => prune(context, options));
}

async function prune({ client, target }: Context, { repo, yes, dryRun, json }: Options): Promise<void> {
  const caller = describeCaller(target);
  const { branches } = await Progress.during("looking for merged branches", () =>
    client.call("planPrune", { body: { repo, caller } }),
  );
  if (!json)
    print(
      branches.length === 0
        ? "no change is merged or discarded, so there is nothing to prune"
        : describePlan(branches),
    );

  const count = countOf(branches.length, "branch", "branches");
  const mayAsk = !json && process.stdin.isTTY && process.stdout.isTTY;
  const goesAhead =
    branches.length > 0 && !dryRun && (yes || (mayAsk && (await confirm(`delete ${count}?`))));
  const deleted = goesAhead ? (await client.call("prune", { body: { branches, caller } })).branches : [];

  if (json) printJson({ branches, deleted });
  else if (goesAhead) {
    const kept = branches.length - deleted.length;
    print(
      `deleted ${countOf(deleted.length, "branch", "branches")}${kept > 0 ? `; kept ${kept} that changed meanwhile` : ""}`,
    );
  } else if (branches.length > 0) print(`nothing is deleted; with --yes, ${count} would be`);
}

function describePlan(branches: MergedBranch[]): string {
  const repos = [...new Set(branches.map(({ repo }) => repo))];
  const width = Math.max(...branches.map(({ branch }) => branch.length));
  const lineOf = ({ branch, head, why, merged_into, kept = [] }: MergedBranch): string =>
    [
      `  ${branch.padEnd(width)}  ${head.slice(0, 10)}  ${why === "discarded" || why === "empty" ? why : `in ${plainLine(merged_into)}`}`,
      ...kept.map((ref) => `    with ${plainLine(ref)}, which is not merged`),
    ].join("\n");
  return repos
    .flatMap((repo) => [plainLine(repo), ...branches.filter((each) => each.repo === repo).map(lineOf)])
    .join("\n");
}

async function confirm(question: string): Promise<boolean> {
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D reject.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
