import { badInput, plainLine } from "@warden/base";
import { type Client, findRun, LandingWaiter } from "@warden/client";
import type { Change, Landing } from "@warden/protocol";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { count, HEAD_FLAG, JSON_FLAG, type JsonOption, once, RUNS_ARGUMENT } from "../options.ts";
import { describeCaller } from "../run/caller.ts";
import { hinted } from "../terminal/hints.ts";
import { note, print, printJson } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { describeResult, queueTable, resultOfChange, resultTable } from "../views/landing.ts";

interface Options extends JsonOption {
  tag?: string;
  check?: string;
  fix?: number;
  head?: string;
  squash?: boolean;
  push?: boolean;
  publishBase?: boolean;
  force?: boolean;
  wait?: boolean;
  cancel?: boolean;
}

const EXAMPLES = `
Examples:
  warden land fix docs --check "npm test" --wait
  warden land --tag nightly --squash
  warden land`;

export function addLandCommand(program: Command, context: Context): void {
  program
    .command("land")
    .summary("test changes on top of their target, and merge those that pass")
    .description(
      "merge changes one at a time, each only if its check passes on top of its target branch. With no run, show what is waiting to land",
    )
    .addHelpText("before", EXAMPLES)
    .argument(...RUNS_ARGUMENT)
    .option("--tag <tag>", "every open change with this tag", once)
    .option("--check <command>", "what must pass on the target (default: the run's or its project's check)")
    .option(
      "--fix <count>",
      "how many times the agent may try to fix a conflict or a failed check (default: 2)",
      count,
    )
    .option(...HEAD_FLAG)
    .option("--squash", "make each one new commit")
    .option("--push", "push the target afterwards")
    .option("--publish-base", "push even if that publishes your own unpushed commits")
    .option("--force", "land even if the run did not succeed, a git hook fails or a secret is found")
    .option("--wait", "wait until each is merged or blocked, and exit 0 only if all were merged")
    .addOption(new Option("--cancel", "take these changes out of the queue").conflicts(["tag", "wait"]))
    .option(...JSON_FLAG)
    .action((references: string[], options: Options) => land(context, references, options));
}

async function land({ client, target }: Context, runs: string[], options: Options): Promise<void> {
  const { tag, check, fix, head, squash, push, publishBase, force, wait, json } = options;
  if (options.cancel) return cancel(client, runs, options);
  const body = { runs, tag, check, fix, head, squash, push, publish_base: publishBase, force };
  const isListing =
    runs.length === 0 && Object.values({ ...body, runs: undefined }).every((each) => each === undefined);
  const { landings } = await (isListing
    ? client.call("listLandings")
    : client.call("land", { body: { ...body, caller: describeCaller(target) } }));

  if (wait) {
    const changes = await awaitLandings(client, landings);
    if (json) printJson({ changes });
  } else if (json && isListing) printJson({ landings });
  else if (json)
    printJson({
      changes: await Promise.all(landings.map(({ change_id: id }) => client.call("getChange", { id }))),
    });
  else print(landings.length > 0 ? await queueTable(landings) : "nothing is waiting to land");
}

async function awaitLandings(client: Client, landings: Landing[]): Promise<Change[]> {
  let left = landings;
  const progress = new Progress(() => {
    const [first] = left;
    return first
      ? `${left.length} of ${landings.length} to land; ${plainLine(`${first.name ?? first.change_id}: ${first.detail}`)}`
      : "landing";
  });
  const waiter = new LandingWaiter(client, {
    onQueue(now) {
      left = now;
    },
    onEnded(change) {
      progress.clear();
      note(describeResult(resultOfChange(change), process.stderr));
    },
  });
  for (const { change_id } of landings) waiter.add(change_id);
  const ended = await waiter.done().finally(() => progress.stop());
  const changes = landings.flatMap(({ change_id }) => ended.get(change_id) ?? []);
  const results = changes.map(resultOfChange);
  if (results.length > 1) note(`\n${await resultTable(results)}`);
  if (results.some(({ isGood }) => !isGood)) process.exitCode = 1;
  return changes;
}

async function cancel(client: Client, references: string[], { json }: Options): Promise<void> {
  if (references.length === 0)
    throw badInput("--cancel needs a run", "see what is queued with `warden land`");
  const runs = await Promise.all(references.map((reference) => findRun(client, reference)));
  const landings: Landing[] = [];
  for (const { id } of runs) landings.push(await client.call("cancelLanding", { id }));
  if (json) return printJson({ landings });
  for (const { name, change_id, target } of landings)
    print(hinted(plainLine(`${name ?? change_id} will not land on ${target}`)));
}
