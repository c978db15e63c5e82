import fs from "node:fs";
import { type CommandWork, PRIVATE_FILE, type RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { type Exit, type Launched, launch, spawnFailure } from "../process/launch.ts";

export async function runCommand(attempt: Attempt, work: CommandWork): Promise<RunnerOutcome> {
  let launched: Launched;
  try {
    launched = await launchIntoLog(attempt, work);
  } catch (error) {
    return spawnFailure(error);
  }
  attempt.journal.update({ activity: "working" });
  return commandOutcome(await launched.exited);
}

export function commandOutcome({ code, description }: Exit): RunnerOutcome {
  return {
    failure: code === 0 ? null : { reason: "exit_code", detail: `it ${description}` },
    exitCode: code,
  };
}

async function launchIntoLog({ folder, task, env }: Attempt, { argv }: CommandWork): Promise<Launched> {
  // One descriptor for both streams keeps their order.
  const output = fs.openSync(folder.run.output, "a", PRIVATE_FILE);
  try {
    return await launch(task, argv, env, ["ignore", output, output]);
  } finally {
    fs.closeSync(output);
  }
}
