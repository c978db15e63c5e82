import { isWardenError, WardenError } from "@warden/base";
import { type Client, waitForRuns } from "@warden/client";
import type { Caller, Run } from "@warden/protocol";

const TIMEOUT = "30m";
const CHECK_TAG = "judge-check";

/** Runs the command on the commit that the run delivered, as an ordinary run. Its code is the agent's, so it gets the same runtime. */
export async function runCheck(
  client: Client,
  run: Run,
  command: string,
  caller: Caller | undefined,
): Promise<Run> {
  const { git, project, runtime, image, network } = run;
  if (!git?.head) {
    throw new WardenError("conflict", `run ${run.id} left no branch to check`, "judge it with --no-check");
  }
  const { id } = await client
    .call("dispatch", {
      body: {
        ...(project === null ? { repo: git.repo } : { project }),
        command: ["sh", "-c", command],
        base: git.head,
        runtime,
        image: image ?? undefined,
        network,
        caller,
        push: false,
        pr: false,
        timeout: TIMEOUT,
        tags: [CHECK_TAG],
      },
    })
    .catch((error: unknown) => {
      // Its repository or project may be gone, which must not hold up the runs after it.
      if (!isWardenError(error, "bad_input", "not_found")) throw error;
      throw new WardenError(
        "check_failed",
        `the check cannot start: ${error.message}`,
        "judge it with --no-check",
      );
    });
  const [check] = await waitForRuns(client, [id], {});
  if (check && (check.state === "succeeded" || check.reason === "exit_code" || check.reason === "timed_out"))
    return check;
  // That says nothing about the work.
  throw new WardenError(
    "check_failed",
    `the check did not run to its end: ${check?.detail ?? check?.state}`,
    `look at it with \`warden show ${id}\`, then judge again`,
  );
}
