import fs from "node:fs";
import { PRIVATE_FILE } from "@warden/files";
import type { CommandWork, RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { type Exit, type Launched, launch, spawnFailure } from "../process/launch.ts";
import { openOutputPipe } from "../record/output-pipe.ts";

export async function runCommand(attempt: Attempt, work: CommandWork): Promise<RunnerOutcome> {
  let launched: Launched;
  try {
    launched = await launchIntoLog(attempt, work.argv);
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

interface LogOptions {
  pipe?: string;
  /** Is given all that goes into the log. */
  onOutput?(bytes: Buffer): void;
  isApart?: boolean;
}

export async function launchIntoLog(
  attempt: Attempt,
  argv: string[],
  options: LogOptions = {},
): Promise<Launched> {
  const { folder, env, journal, supervisor } = attempt;
  const { pipe = folder.pipe, onOutput, isApart } = options;
  // A command that prints nothing has a log too.
  fs.appendFileSync(folder.run.output, "", { mode: PRIVATE_FILE });
  // One descriptor for both streams keeps their order.
  const output = openOutputPipe(pipe, (bytes) => {
    journal.output(bytes);
    onOutput?.(bytes);
  });
  try {
    fs.rmSync(pipe);
    const { child, exited } = await launch(attempt, argv, env, ["ignore", output.fd, output.fd], isApart);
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
