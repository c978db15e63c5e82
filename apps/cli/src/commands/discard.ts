import { plainLine } from "@warden/base";
import { type Client, findRun } from "@warden/client";
import type { Change } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption, RUNS_ARGUMENT } from "../options.ts";
import { hinted } from "../terminal/hints.ts";
import { print, printJson } from "../terminal/print.ts";

export function addDiscardCommand(program: Command, context: Context): void {
  program
    .command("discard")
    .summary("mark work as not wanted")
    .description(
      "mark the changes of these runs as not wanted. Nothing is deleted until you run `warden prune`",
    )
    .argument("<runs...>", RUNS_ARGUMENT[1])
    .option(...JSON_FLAG)
    .action((references: string[], options: JsonOption) => discard(context.client, references, options));
}

async function discard(client: Client, references: string[], { json }: JsonOption): Promise<void> {
  // A mistyped name discards none.
  const runs = await Promise.all(references.map((reference) => findRun(client, reference)));
  const changes = new Map<string, Change>();
  for (const { id, change_id } of runs) {
    if (changes.has(change_id ?? "")) continue;
    const change = await client.call("discard", { id, body: {} });
    changes.set(change.id, change);
    const left = change.pr?.state === "open" ? `; its pull request stays open: ${change.pr.url}` : "";
    if (!json)
      print(hinted(plainLine(`${change.branch} is discarded, and stays until \`warden prune\`${left}`)));
  }
  if (json) printJson({ changes: [...changes.values()] });
}
