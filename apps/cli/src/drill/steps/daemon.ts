import fs from "node:fs";
import { ERROR_CODES } from "@warden/base";
import { Rescue } from "@warden/runtimes";
import { ensure, type Step } from "../step.ts";
import { dispatchOnce, ensureUntouched, ensureWriting } from "../witnesses.ts";

const EXIT_CODE = 7;

export const killDaemon: Step = {
  name: "kill the daemon",
  doing: "killing the daemon",
  async take(fleet) {
    const { client } = fleet;
    const daemon = await fleet.identify((await client.call("daemon")).pid);
    fs.writeFileSync(fleet.file("not-yet"), "");
    const script = `while [ -e not-yet ]; do sleep 0.2; done; exit ${EXIT_CODE}`;
    const ending = await fleet.started(await fleet.dispatch("ending", script));
    const overdue = await fleet.started(await fleet.dispatch("overdue", "sleep 600", { timeout: "4s" }));
    await client.call("pauseQueue");
    const queuedRanOnce = await dispatchOnce(fleet, "queued");

    await fleet.signal(daemon, "SIGKILL");
    await fleet.until("the daemon dies", () => fleet.isGone(daemon));
    const killedAt = Date.now();
    await fleet.expect(ERROR_CODES.daemon_unreachable.exit, "ls");
    fs.rmSync(fleet.file("not-yet"));
    const rescue = new Rescue(fleet.dataDir, fleet.table);
    for (const { id, name } of [ending, overdue]) {
      await fleet.until(`the run "${name}" ends with no daemon`, async () =>
        (await rescue.list()).some((run) => run.id === id && !run.alive),
      );
    }
    await ensureWriting(fleet);

    await fleet.startDaemon();
    const { exit_code } = await fleet.closed(ending);
    ensure(exit_code === EXIT_CODE, `a run exited with ${EXIT_CODE}, and is recorded with ${exit_code}`);
    const { state, reason, ended_at } = await fleet.closed(overdue);
    ensure(reason === "timed_out", `a run that passed its timeout is recorded as ${reason ?? state}`);
    await client.call("resumeQueue");
    await queuedRanOnce();
    await ensureUntouched(fleet);
    // On a very slow machine the timeout can fall before the kill, and then it proves nothing.
    const timeout = Date.parse(ended_at ?? "") > killedAt ? " a timeout held," : "";
    return `runs went on,${timeout} an exit code was kept, and a queued run then ran once`;
  },
};
