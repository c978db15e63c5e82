import fs from "node:fs";
import { PRIVATE_FILE } from "@warden/files";
import type { CommandWork, RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { type Exit, type Launched, launch, spawnFailure } from "../process/launch.ts";
import { openOutputPipe } from "../record/output-pipe.ts";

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

async function launchIntoLog(attempt: Attempt, { argv }: CommandWork): Promise<Launched> {
  const { folder, env, journal, supervisor } = attempt;
  // A command that prints nothing has a log too.
  fs.appendFileSync(folder.run.output, "", { mode: PRIVATE_FILE });
  // One descriptor for both streams keeps their order.
  const output = openOutputPipe(folder.pipe, (bytes) => journal.output(bytes));
  try {
    fs.rmSync(folder.pipe);
    const { child, exited } = await launch(attempt, argv, env, ["ignore", output.fd, output.fd]);
    const copied = exited.finally(() => {
      output.drain();
      // After a cancel its children have a grace time, and what they write in it is kept.
      if (!supervisor.isCancelled) output.release();
    });
    return { child, exited: copied };
  } finally {
    fs.closeSync(output.fd);
  }
}
