import { isWardenError, WardenError } from "@warden/base";
import { type Client, waitForRuns } from "@warden/client";
import type { Caller, Check, Run } from "@warden/protocol";

/** A run whose check is about the commit that is being judged. */
export type Checked = Run & { check: Check };

const CHECK_TAG = "judge-check";

/** The run itself, if the commit that it saved was checked, and with `command` if one is given. */
export function ownCheck(run: Run, command: string | undefined): Checked | null {
  const { check } = run;
  return check?.commit && (command ?? check.command) === check.command ? { ...run, check } : null;
}

/** Has the commit that the run delivered checked, by a run that does no work. Its code is the agent's, so it gets the same runtime. */
export async function runCheck(
  client: Client,
  run: Run,
  command: string,
  caller: Caller | undefined,
): Promise<Checked> {
  const { git, project, runtime, image, network, allow_hosts } = run;
  if (!git?.head) {
    throw new WardenError("conflict", `run ${run.id} left no branch to check`, "judge it with --no-check");
  }
  const { id } = await client
    .call("dispatch", {
      body: {
        ...(project === null ? { repo: git.repo } : { project }),
        command: ["true"],
        check: command,
        base: git.head,
        runtime,
        image: image ?? undefined,
        network,
        allow_hosts,
        caller,
        push: false,
        pr: false,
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
  const [ended] = await waitForRuns(client, [id], {});
  if (ended?.check && (ended.state === "succeeded" || ended.reason === "check_failed"))
    return { ...ended, check: ended.check };
  // That says nothing about the work.
  throw new WardenError(
    "check_failed",
    `the check did not run to its end: ${ended?.detail ?? ended?.state}`,
    `look at it with \`warden show ${id}\`, then judge again`,
  );
}
