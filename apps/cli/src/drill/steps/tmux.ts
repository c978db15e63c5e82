import fs from "node:fs";
import path from "node:path";
import { shellQuote } from "@warden/processes";
import type { TmuxHealth } from "@warden/protocol";
import type { DrillFleet } from "../drill-fleet.ts";
import { ensure, type Step } from "../step.ts";
import { dispatchOnce, ensureUntouched } from "../witnesses.ts";

export const wedgeTmux: Step = {
  name: "wedge tmux",
  doing: "wedging tmux",
  async take(fleet) {
    const doomed = await fleet.started(await fleet.dispatch("doomed", "sleep 600"));
    const itsProcess = await fleet.identify(doomed.pid);
    const server = await fleet.identify((await fleet.health()).tmux.server_pid);

    await fleet.signal(server, "SIGSTOP");
    await fleet.until("the daemon reports that tmux does not answer", async () =>
      (await fleet.health()).checks.some(({ name, status }) => name === "tmux" && status === "fail"),
    );
    const waitingRanOnce = await dispatchOnce(fleet, "waiting");
    await fleet.expect(0, "ls");
    await fleet.expect(0, "cancel", doomed.id);
    ensure(await fleet.isGone(itsProcess), "a run that was cancelled is still alive");
    await ensureUntouched(fleet);

    await fleet.signal(server, "SIGCONT");
    await waitingRanOnce();
    await seesWitnesses(fleet);
    await ensureUntouched(fleet);
    return "it was reported, runs went on, ls and cancel worked, and a new run waited and ran once";
  },
};

export const giveWrongTmux: Step = {
  name: "wrong tmux",
  doing: "giving the daemon the wrong tmux",
  async take(fleet) {
    const before = await seesWitnesses(fleet);
    const used = fleet.file("wrong-tmux-was-used");
    await fleet.stopDaemon();
    fleet.replaceTmux(writeWrongTmux(fleet.file("bin/tmux"), used));
    await fleet.startDaemon();

    const after = await seesWitnesses(fleet, () =>
      ensure(!fs.existsSync(used), "the daemon spoke to its tmux server with the wrong build"),
    );
    ensure(after.server_pid === before.server_pid, "the daemon started a second tmux server");
    await (await dispatchOnce(fleet, "after-upgrade"))();
    await ensureUntouched(fleet);
    return "the daemon kept to the server's own build, saw every run, and started another";
  },
};

/** Stands in for a build that cannot speak to the server, and says what a real one does. It notes each attempt in `used`. */
function writeWrongTmux(program: string, used: string): string {
  const script = `#!/bin/sh
[ "$1" = -V ] && { echo "tmux 3.2"; exit; }
: > ${shellQuote(used)}
echo "server exited unexpectedly" >&2
exit 1
`;
  fs.mkdirSync(path.dirname(program));
  fs.writeFileSync(program, script, { mode: 0o700 });
  return program;
}

function seesWitnesses(fleet: DrillFleet, onEachLook = (): void => {}): Promise<TmuxHealth> {
  return fleet.until("the daemon sees every run in tmux", async () => {
    const { tmux } = await fleet.health();
    onEachLook();
    return tmux.seen === fleet.witnesses.length && tmux.expected === tmux.seen && tmux;
  });
}
